-- NAME_gains: every split that was considered at a node that is not a leaf.
-- Reads: tree, attributes, splits.
-- Returns: node_id, attribute, entropy, gain, gain_ratio.
SELECT tree.node_id, attribute.attribute, split.weighted_entropy AS entropy, split.gain, split.gain_ratio
FROM {{ splits }} AS split
JOIN (SELECT node, node_id FROM {{ tree }} WHERE NOT is_leaf) AS tree ON tree.node = split.node
JOIN {{ attributes }} AS attribute ON attribute.attribute_id = split.attribute
