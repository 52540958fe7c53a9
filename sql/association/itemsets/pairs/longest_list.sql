-- How many items the largest basket has that may be frequent.
-- Reads: lists.
-- Returns: that number.
SELECT coalesce(max({{ d.cardinality("ids") }}), 0) FROM {{ lists }} AS lists
