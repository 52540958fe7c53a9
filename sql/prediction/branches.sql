-- A stored tree as integers. A row that gives `code` at node parent_id moves on to node_id.
-- Reads: tree, attributes.
-- Returns: depth, parent_id, attribute_id, code, word, number (the value or threshold), node_id.
WITH tests AS (
    SELECT tree.depth, tree.parent_id, tree.node_id, tree.attribute_id, tree.operator, attribute.test,
        CASE attribute.reading WHEN 'text' THEN tree.value WHEN 'boolean' THEN lower(tree.value) END AS word,
        CASE WHEN attribute.reading = 'number' AND attribute.other_column IS NULL THEN CAST(tree.value AS {{ d.double }}) END AS number
    FROM {{ tree }} AS tree
    JOIN {{ attributes }} AS attribute ON attribute.attribute_id = tree.attribute_id
)
SELECT depth, parent_id, attribute_id, word, number, node_id,
    CAST(CASE
        WHEN operator = 'IS NULL' THEN 0
        WHEN test = 'value' THEN dense_rank() OVER (PARTITION BY attribute_id ORDER BY word NULLS LAST, number NULLS LAST)
        WHEN operator IN ('<=', '<', '=') THEN 1
        ELSE 2
    END AS INTEGER) AS code
FROM tests
