-- The strongest sign of change in each rule, or the strongest significant one that explains why it came or went.
-- A two-sided p-value is twice the smaller tail.
-- Reads: needed_tests, tails (from association/measures/statistics/fisher). Takes: log_cutoff.
-- Returns: id, measure, rose, is_explained, log_p, strength (log_p as an integer, whose order is the same on each
-- engine).
WITH tested AS (
    SELECT id, measure, position, rose, explains, least(log_p + ln(CAST(2 AS {{ d.double }})), 0) AS log_p
    FROM {{ needed_tests }} AS test
    JOIN {{ tails }} AS tail USING (count, antecedent_count, consequent_count, baskets)
),
rounded AS (
    SELECT *, CAST(round(-10000 * log_p) AS BIGINT) AS strength, explains AND log_p <= {{ log_cutoff }} AS is_explained
    FROM tested
)
SELECT id, measure, rose, is_explained, log_p, strength
FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY is_explained DESC, strength DESC, position) AS standing FROM rounded) AS ranked
WHERE standing = 1 AND log_p < 0
