{% from "trees/grow/_macros.sql" import row_weight_of_columns %}
{% from "trees/grow/thresholds/_macros.sql" import class_weights, mdl_penalty, min_side_weight, ranks, weighted_entropy %}
-- The totals of each numeric attribute in each open node, and the width of its buckets: about the square
-- root of its records fall into each if is_bucketed, and otherwise each value has its own.
-- Reads: records, nodes. Takes: numbers (ids), classes, is_weighted, unit (a record's weight), min_leaf (a
-- weight), is_bucketed.
-- Returns: node_attribute, min_rank, bucket_width, known_0, known_1, ... (by class, the weight that has a
-- value), known (their sum), min_side_weight (that C4.5 wants on each side), entropy_before, mdl_penalty.
{% set open_ranks %}
{{ ranks(records, numbers, is_weighted) }}
    JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node USING (node)
{%- endset %}
{% set known_by_class = [] %}
{% for class in range(classes) %}{% set _ = known_by_class.append("known_" ~ class) %}{% endfor %}
WITH totals AS (
    SELECT node_attribute, min(value_rank) AS min_rank, max(value_rank) AS max_rank, count(*) AS records,
        count(*) - sum(value_rank & 1) AS unique_values,
        CAST(sum(weight) AS {{ d.double }}) AS known, {{ class_weights(classes, "known") }}
    FROM {{ open_ranks }}
    GROUP BY node_attribute
),
-- DISTINCT is costly, and only the values that several records have need it.
repeated AS (
    SELECT node_attribute, count(DISTINCT value_rank) AS repeated_values
    FROM {{ open_ranks }}
    WHERE (value_rank & 1) = 1
    GROUP BY node_attribute
)
{% set known_rows = "(" ~ row_weight_of_columns(d, rows_per_weight, "known", "known") ~ ")" %}
SELECT node_attribute, min_rank, {{ known_by_class | join(", ") }}, known, {{ known_rows }} AS known_rows,
    CAST(ceil((max_rank - min_rank) / sqrt(records)) AS INTEGER) AS bucket_width,
    {{ min_side_weight(known_rows, classes, min_leaf, unit) }} AS min_side_weight,
    {{ weighted_entropy(d, known_by_class) }} AS entropy_before,
    {{ mdl_penalty(d, "unique_values + coalesce(repeated_values, 0)", penalty_unit, "known / " ~ known_rows if rows_per_weight) }} AS mdl_penalty
FROM totals
LEFT JOIN repeated USING (node_attribute)
WHERE min_rank < max_rank
