-- Pessimistic pruning of the nodes of one depth. As a leaf, a node is predicted to make n times the upper
-- confidence limit of its error rate, at C4.5's confidence factor of 0.25. A subtree is predicted to make the
-- errors of its children, and is replaced by a leaf unless it saves more than a tenth of an error.
-- Reads: nodes, children (this step for the depth below; optional). Takes: unit.
-- Returns: node, parent, predicted_errors (after pruning), is_pruned.
{# The standard normal deviate that has 0.25 above it. #}
{% set z = "CAST(0.6744897501960817 AS " ~ d.double ~ ")" %}
{% macro upper_limit(errors) -%}
{% set f = "((" ~ errors ~ " + 0.5) / n)" %}
CASE WHEN {{ errors }} + 0.5 >= n THEN greatest(n, {{ errors }}) ELSE n * (
            {{ f }} + z * z / (2 * n) + z * sqrt({{ f }} * (1 - {{ f }}) / n + z * z / (4 * n * n))
        ) / (1 + z * z / n) END
{%- endmacro %}
WITH observed AS (
    SELECT node, parent, {{ z }} AS z,
        CAST(row_weight AS {{ d.double }}) / {{ unit }} AS n,
        CAST(weight - class_weight AS {{ d.double }}) / {{ unit }} / weight_per_row AS errors, weight_per_row
    -- With class weights, the error rate goes by weight, but how certain it is goes by the rows.
    FROM (SELECT *, CAST(weight AS {{ d.double }}) / row_weight AS weight_per_row FROM {{ nodes }}) AS nodes
),
bounds AS (
    SELECT node, parent, errors, weight_per_row,
        n * (1 - exp(greatest(ln(CAST(0.25 AS {{ d.double }})) / n, -100))) AS if_no_errors,
        {{ upper_limit("greatest(errors, 1)") }} AS if_some_errors
    FROM observed
),
leaves AS (
    -- The normal approximation fails under one error, so that range is interpolated.
    SELECT node, parent,
        weight_per_row * CASE WHEN errors < 1 THEN if_no_errors + errors * (if_some_errors - if_no_errors) ELSE if_some_errors END AS predicted_errors
    FROM bounds
)
{% if children %}
SELECT leaves.node, leaves.parent,
    CASE WHEN leaves.predicted_errors > subtree.predicted_errors + 0.1 THEN subtree.predicted_errors ELSE leaves.predicted_errors END AS predicted_errors,
    coalesce(leaves.predicted_errors <= subtree.predicted_errors + 0.1, false) AS is_pruned
FROM leaves
LEFT JOIN (SELECT parent, sum(predicted_errors) AS predicted_errors FROM {{ children }} GROUP BY parent) AS subtree ON subtree.parent = leaves.node
{% else %}
SELECT node, parent, predicted_errors, false AS is_pruned FROM leaves
{% endif %}
