-- The nodes of the first tree that pruning left, numbered from 1 by depth, parent and value.
-- Reads: nodes, pruning (optional).
-- Returns: the columns of nodes, and node_id.
SELECT grown.*, {{ "CAST(row_number() OVER (ORDER BY grown.node) AS INTEGER)" if pruning else "node" }} AS node_id
FROM {{ nodes }} AS grown
{% if pruning %}
WHERE {{ d.element("path", 1) }} = 1 AND NOT EXISTS (
    SELECT 1
    FROM (SELECT node, {{ d.unnest("path") }} AS ancestor FROM {{ nodes }} AS nodes) AS ancestors
    JOIN {{ pruning }} AS pruning ON pruning.node = ancestors.ancestor
    WHERE pruning.is_pruned AND ancestors.ancestor <> ancestors.node AND ancestors.node = grown.node
)
{% endif %}
