-- NAME_gains.
-- Reads: tree, attributes, scores.
-- Returns: node_id, attribute, entropy, gain, gain_ratio.
SELECT tree.node_id, attribute.attribute, score.entropy, score.gain, score.gain_ratio
FROM {{ scores }} AS score
JOIN (SELECT node, node_id FROM {{ tree }} WHERE NOT is_leaf) AS tree ON tree.node = score.node
JOIN {{ attributes }} AS attribute ON attribute.attribute_id = score.attribute
