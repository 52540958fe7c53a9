-- A stored tree's nodes, for drawing and export.
-- Reads: tree, attributes. Takes: positive and limit (both optional).
-- Returns: the columns of output.nodes.Node.
SELECT tree.node_id, tree.parent_id, tree.attribute, tree.operator, tree.value, tree.count, tree.entropy,
    tree.prediction, CAST(tree.prediction AS {{ d.text }}), tree.probability, tree.is_leaf, attribute.reading, attribute.test,
    {{ positive ~ ", tree.score" if positive else "NULL, NULL" }}
FROM {{ tree }} AS tree
LEFT JOIN {{ attributes }} AS attribute ON attribute.attribute_id = tree.attribute_id
ORDER BY tree.node_id
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
