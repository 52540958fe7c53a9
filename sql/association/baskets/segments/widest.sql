-- The most items that one segment has.
-- Reads: items.
-- Returns: that number.
SELECT coalesce(max(items), 0) FROM (SELECT count(*) AS items FROM {{ items }} GROUP BY root) AS segments
