-- How many pairs the lists hold.
-- Reads: lists.
-- Returns: that number.
SELECT coalesce(sum({{ d.div("size * (size - 1)", 2) }}), 0)
FROM (SELECT CAST({{ d.cardinality("ids") }} AS BIGINT) AS size FROM {{ lists }}) AS lists
