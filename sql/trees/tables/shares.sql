{% from "trees/grow/_macros.sql" import row_weight %}
-- The classes of the training records at each node.
-- Reads: class_counts, nodes. Takes: rows_per_weight.
-- Returns: node, class, row_weight, probability.
SELECT node, class, {{ row_weight(d, rows_per_weight) }} AS row_weight, CAST(weight AS {{ d.double }}) / total AS probability
FROM {{ class_counts }} AS class_counts
JOIN (SELECT node, weight AS total FROM {{ nodes }}) AS nodes USING (node)
