{% from "trees/grow/_entropy.sql" import class_terms, entropy_term %}
{% from "trees/grow/_macros.sql" import attribute_of, node_attribute, node_of, row_weight, row_weight_of_columns %}
-- The entropies of each split that has a branch for each value. The weighted entropy of its branches is
-- H(class | value) = H(class, value) - H(value), and H(value) is its split information.
-- Reads: contingency, nodes. Takes: class_columns (as in contingency), attributes (more than any id),
-- min_leaf (a row weight), rows_per_weight, known_only (leave out the records that lack the value).
-- Returns: node_attribute, node, attribute, node_entropy (in bits), total (the node's weight), known (the
-- weight in its branches), smallest_branch (a row weight), large_branches (how many reach min_leaf), and in the
-- units of _entropy.sql: weighted_entropy, split_information.
WITH class_weights AS (
    SELECT {{ node_attribute("attribute", attributes) }} AS node_attribute, contingency.*, total
    FROM {{ contingency }} AS contingency
    JOIN (SELECT node, weight AS total FROM {{ nodes }}) AS totals USING (node)
    {{ "WHERE code <> 0" if known_only }}
),
branches AS (
{% if class_columns > 1 %}
    SELECT node_attribute, total, weight, {{ row_weight_of_columns(d, rows_per_weight, "weight", "weight") }} AS row_weight,
        {{ class_terms(d, class_columns) }} AS joint_entropy
    FROM class_weights
{% else %}
    SELECT node_attribute, total, sum(weight) AS weight, sum({{ row_weight(d, rows_per_weight) }}) AS row_weight,
        sum({{ class_terms(d, 1) }}) AS joint_entropy
    FROM class_weights
    GROUP BY node_attribute, total, code
{% endif %}
),
splits AS (
    SELECT node_attribute, sum(weight) AS known, sum(joint_entropy) AS joint_entropy,
        sum({{ entropy_term(d, "weight", "total") }}) AS split_information,
        min(row_weight) AS smallest_branch, count(CASE WHEN row_weight >= {{ min_leaf }} THEN 1 END) AS large_branches
    FROM branches
    -- A branch that takes every record is no split.
    WHERE weight < total
    GROUP BY node_attribute
)
SELECT node_attribute, node.node, {{ attribute_of(attributes) }} AS attribute, node.entropy AS node_entropy,
    node.weight AS total, known, smallest_branch, large_branches,
    joint_entropy - split_information AS weighted_entropy, split_information
FROM splits
JOIN {{ nodes }} AS node ON node.node = {{ node_of(d, attributes) }}
