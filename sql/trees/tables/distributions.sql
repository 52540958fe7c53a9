{% from "trees/_macros.sql" import row_count %}
-- NAME_distributions: the classes of the training records at each node.
-- Reads: shares, nodes, classes. Takes: unit (none if counts are whole).
-- Returns: node_id, class_id, class, count, probability.
SELECT node.node_id, classes.class + 1 AS class_id, classes.label AS class,
    {{ row_count(d, "shares.row_weight", unit) }} AS count, shares.probability
FROM {{ shares }} AS shares
JOIN {{ nodes }} AS node ON node.node = shares.node
JOIN {{ classes }} AS classes ON classes.class = shares.class
