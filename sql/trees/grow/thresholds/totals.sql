{% from "trees/grow/_macros.sql" import row_weight_of_columns %}
{% from "trees/grow/thresholds/_macros.sql" import mdl_penalty, min_side_weight, weighted_entropy %}
-- The totals of each search.
-- Reads: buckets, ranges. Takes: classes, rows_per_weight, unit (a record's weight), penalty_unit, min_leaf (a
-- row weight).
-- Returns: node_attribute, known_0, known_1, ... (by class, the weight that has a value), known (their sum),
-- known_rows (as a row weight), min_side_weight, max_gain (the entropy before a split, less the MDL penalty).
{% set by_class = [] %}
{% for class in range(classes) %}{% set _ = by_class.append("known_" ~ class) %}{% endfor %}
{% set known = "(" ~ by_class | join(" + ") ~ ")" %}
{% set known_rows = "(" ~ row_weight_of_columns(d, rows_per_weight, "known", known) ~ ")" %}
SELECT node_attribute, {{ by_class | join(", ") }}, {{ known }} AS known, {{ known_rows }} AS known_rows,
    {{ min_side_weight(known_rows, classes, min_leaf, unit) }} AS min_side_weight,
    {{ weighted_entropy(d, by_class) }}
        - {{ mdl_penalty(d, "distinct_values", penalty_unit, known ~ " / " ~ known_rows if rows_per_weight) }} AS max_gain
FROM (
    SELECT parent{% for name in by_class %}, sum(weight_{{ loop.index0 }}) AS {{ name }}{% endfor %}

    FROM {{ buckets }}
    GROUP BY parent
) AS sums
JOIN {{ ranges }} AS ranges ON ranges.node_attribute = sums.parent
