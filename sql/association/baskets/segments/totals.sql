-- What the summary says of the segments.
-- Reads: segments.
-- Returns: how many are mined, their baskets, their lowest min_count; how many are too small, the baskets
-- of the largest; the baskets with no segment.
SELECT
    count(CASE WHEN is_mined THEN 1 END),
    CAST(sum(CASE WHEN is_mined THEN baskets END) AS BIGINT),
    min(CASE WHEN is_mined THEN min_count END),
    count(CASE WHEN NOT is_mined THEN segment END),
    coalesce(max(CASE WHEN segment IS NOT NULL THEN baskets END), 0),
    max(CASE WHEN segment IS NULL THEN baskets END)
FROM {{ segments }}
