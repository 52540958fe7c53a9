-- Which attributes a tree tests at each depth.
-- Reads: tree, attributes.
-- Returns: depth (of the branches), attribute_id, column_name, other_column, reading, test.
SELECT DISTINCT tree.depth, attribute.attribute_id, column_name, other_column, reading, test
FROM {{ tree }} AS tree
JOIN {{ attributes }} AS attribute ON attribute.attribute_id = tree.attribute_id
ORDER BY 1, 2
