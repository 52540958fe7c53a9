-- How many rows the self-join of a level will give.
-- Reads: level.
-- Returns: that number.
SELECT coalesce(sum({{ d.div("siblings * (siblings - 1)", 2) }}), 0)
FROM (SELECT count(*) AS siblings FROM {{ level }} GROUP BY parent) AS prefixes
