-- The segments that --segment can name, largest first.
-- Reads: segments.
-- Returns: the segment as text, is_mined.
SELECT CAST(segment AS {{ d.text }}) AS name, is_mined
FROM {{ segments }}
WHERE segment IS NOT NULL
ORDER BY baskets DESC, name
