-- The segments that were mined.
-- Reads: segments (as published).
-- Returns: each, as text.
SELECT CAST(segment AS {{ d.text }}) FROM {{ segments }} WHERE is_mined ORDER BY baskets DESC
