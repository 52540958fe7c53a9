{% from "trees/predict/_traversal.sql" import class_probabilities %}
-- What a row gets if it stops at a node.
-- Reads: tree, distributions. Takes: plan.
-- Returns: node_id, prediction, probability, score (if the tree has it), probability_ID for some class ids.
SELECT node_id, {{ plan.outputs | map("first") | join(", ") }}
FROM {{ tree }} AS tree
{% if plan.class_ids %}
JOIN (SELECT node_id{{ class_probabilities(plan) }} FROM {{ distributions }} GROUP BY node_id) AS classes USING (node_id)
{% endif %}
