-- Ranges of a numeric column with about as many records in each. A value is never split.
-- Reads: source. Takes: column, is_float, bins.
-- Returns: number, label (such as 17..31).
WITH numbers AS (
    SELECT {{ column }} AS number, count(*) AS records
    FROM {{ source }}
    WHERE {{ "nullif(" ~ column ~ ", " ~ d.nan ~ ")" if is_float else column }} IS NOT NULL
    GROUP BY {{ column }}
),
halves AS (
    -- A value goes where its middle record falls, so a very common one gets a range to itself.
    SELECT number,
        2 * sum(records) OVER (ORDER BY number) - records AS middle,
        2 * sum(records) OVER () AS total,
        count(*) OVER () AS numbers
    FROM numbers
),
binned AS (
    SELECT number,
        CASE WHEN numbers <= {{ bins }} THEN middle ELSE {{ d.div("middle * " ~ bins, "total") }} END AS bin
    FROM halves
),
ranges AS (
    SELECT number,
        CAST(min(number) OVER (PARTITION BY bin) AS {{ d.text }}) AS low,
        CAST(max(number) OVER (PARTITION BY bin) AS {{ d.text }}) AS high
    FROM binned
)
SELECT number, CASE WHEN low = high THEN low ELSE low || '..' || high END AS label
FROM ranges
