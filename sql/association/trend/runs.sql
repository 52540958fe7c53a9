-- The runs of periods that are each compared with all the others: from any period to the end, and those in
-- between. A run of 8 periods or more has its ends on a grid, so that their number grows only as the periods' does.
-- Reads: periods.
-- Returns: segment_key, before_nth (the period before the run), last_nth, first_period, last_period (NULL at the end).
WITH lengths AS (
    SELECT segment_key, nth AS length,
        {{ d.bit("greatest(floor(" ~ d.log2("(nth + 0.5)") ~ ") - 2, 0)") }} AS grid
    FROM {{ periods }}
)
SELECT segment_key, nth - 1 AS before_nth, periods AS last_nth, period AS first_period, CAST(NULL AS DATE) AS last_period
FROM {{ periods }}
WHERE nth > 1
UNION ALL
SELECT opening.segment_key, opening.nth - 1, closing.nth, opening.period, closing.period
FROM {{ periods }} AS opening
JOIN (SELECT * FROM lengths WHERE length % grid = 0) AS lengths ON lengths.segment_key = opening.segment_key
JOIN {{ periods }} AS closing ON closing.segment_key = opening.segment_key AND closing.nth = opening.nth + lengths.length - 1
WHERE opening.nth > 1 AND closing.nth < closing.periods AND (opening.nth - 1) % lengths.grid = 0
