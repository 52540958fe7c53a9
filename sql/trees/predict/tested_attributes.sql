-- Which attributes a tree tests at each depth.
-- Reads: tree, attributes.
-- Returns: depth (of the branches), branches (how many), looks_like_dates (each of their values does),
-- attribute_id, column_name, other_column, reading (its type), test.
SELECT tree.depth, count(*), count(value) = count(CASE WHEN value LIKE '____-__-__%' THEN 1 END),
    attribute.attribute_id, column_name, other_column, reading, test
FROM {{ tree }} AS tree
JOIN {{ attributes }} AS attribute ON attribute.attribute_id = tree.attribute_id
GROUP BY tree.depth, attribute.attribute_id, column_name, other_column, reading, test
ORDER BY 1, 4
