{% from "trees/grow/_macros.sql" import node_attribute %}
{% from "trees/grow/thresholds/_macros.sql" import best_of, entropy_after, mdl_penalty, weighted_entropy %}
-- The test X = value with the highest information gain, for each categorical attribute in each open node.
-- It is weighed like a threshold, with the value on the left and all other values on the right.
-- Reads: contingency (of two classes). Takes: attributes (more than any id), min_leaf (a weight), penalty_unit.
-- Returns: the columns of thresholds/sorted, with the value's code as left_rank.
WITH sides AS (
    SELECT {{ node_attribute("attribute", attributes) }} AS node_attribute, code, weight AS left_weight
    {%- for class in range(2) %}, CAST(weight_{{ class }} AS {{ d.double }}) AS left_{{ class }}{% endfor %}

    FROM {{ contingency }}
    WHERE code <> 0
),
totals AS (
    SELECT node_attribute, sum(left_0) AS known_0, sum(left_1) AS known_1, sum(left_0 + left_1) AS known,
        count(*) AS distinct_values, min(code) AS first_code
    FROM sides
    GROUP BY node_attribute
),
allowed AS (
    SELECT node_attribute, code AS left_rank, code AS right_rank, known, left_weight,
        {{ entropy_after(d, 2, "left") }} AS entropy_after,
        {{ weighted_entropy(d, ["known_0", "known_1"]) }} - {{ mdl_penalty(d, "distinct_values", penalty_unit) }} AS max_gain
    FROM sides
    JOIN totals USING (node_attribute)
    -- Two values give the same split twice.
    WHERE least(left_weight, known - left_weight) >= {{ min_leaf }} AND (distinct_values > 2 OR code = first_code)
)
{{ best_of(d, "allowed", attributes) }}
