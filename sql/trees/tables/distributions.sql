-- NAME_distributions: the classes of the training records at each node.
-- Reads: tree, classes. Takes: unit.
-- Returns: node_id, class_id, class, count, probability.
SELECT node.node_id, classes.class + 1 AS class_id, classes.label AS class,
    CAST(node.weight AS {{ d.double }}) / {{ unit }} AS count,
    CAST(node.weight AS {{ d.double }}) / {{ unit }} / node.count AS probability
FROM (SELECT node_id, count, {{ d.unnest_zipped("classes", "class", "class_weights", "weight") }} FROM {{ tree }}) AS node
JOIN {{ classes }} AS classes ON classes.class = node.class
