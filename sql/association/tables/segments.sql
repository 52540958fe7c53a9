-- NAME_segments.
-- Reads: segments.
-- Returns: segment, baskets, min_count, is_mined.
SELECT segment, baskets, min_count, is_mined FROM {{ segments }} WHERE segment IS NOT NULL
