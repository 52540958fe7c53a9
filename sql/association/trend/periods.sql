-- The periods that have baskets, in each segment that has rules.
-- Reads: baskets, rules.
-- Returns: stratum (a number for each row), segment_key, period, baskets, nth (in its segment), periods (there).
SELECT CAST(row_number() OVER (ORDER BY segment_key, period) AS INTEGER) AS stratum, segment_key, period, baskets,
    row_number() OVER (PARTITION BY segment_key ORDER BY period) AS nth,
    count(*) OVER (PARTITION BY segment_key) AS periods
FROM (SELECT segment_key, period, count(*) AS baskets FROM {{ baskets }} GROUP BY segment_key, period) AS counted
WHERE segment_key IN (SELECT segment_key FROM {{ rules }})
