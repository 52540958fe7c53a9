{% from "trees/grow/_entropy.sql" import bits, entropy_term %}
{% from "trees/grow/_macros.sql" import node_attribute, row_weight %}
{% from "trees/grow/thresholds/_macros.sql" import best_of, mdl_penalty, min_side_weight %}
-- The threshold with the highest information gain, for each numeric attribute in each open node, from all of
-- its values in order. Moving a value to the left changes only the entropy terms of its own classes, so the
-- entropy is a running sum of such changes, whose cost does not grow with the number of classes.
-- Reads: records, nodes. Takes: numbers (ids), classes, is_weighted, rows_per_weight, unit (a record's weight),
-- penalty_unit, min_leaf (a row weight).
-- Returns: node, attribute, left_rank and right_rank (of the values on either side), known (the weight that has
-- a value), left_weight, entropy_after, weighted_gain (net of the MDL penalty).
{% macro both_sides(left, all) -%}
({{ entropy_term(d, left, "known", true) }} + {{ entropy_term(d, "(" ~ all ~ " - " ~ left ~ ")", "known", true) }})
{%- endmacro %}
WITH counted AS (
    SELECT {{ node_attribute("attribute", numbers | max + 1) }} AS node_attribute, class, value_rank, CAST(sum(weight) AS BIGINT) AS weight
    FROM (
        SELECT record.node, class, {{ "weight" if is_weighted else "1 AS weight" }},
            {{ d.unnest_zipped(d.array(numbers), "attribute", d.array(["number_" ~ numbers | join(", number_")]), "value_rank") }}
        FROM {{ records }} AS record
        JOIN (SELECT node FROM {{ nodes }} WHERE is_open) AS open_node ON open_node.node = record.node
    ) AS ranks
    WHERE value_rank IS NOT NULL
    GROUP BY 1, class, value_rank
),
by_class AS (
    SELECT node_attribute, class, CAST(sum(weight) AS BIGINT) AS of_class FROM counted GROUP BY node_attribute, class
),
totals AS (
    SELECT node_attribute, known, CAST(sum({{ row_weight(d, rows_per_weight, "of_class") }}) AS {{ d.double }}) AS known_rows,
        CAST(sum({{ entropy_term(d, "of_class", "known") }}) AS BIGINT) AS entropy_before
    FROM by_class
    JOIN (SELECT node_attribute, CAST(sum(of_class) AS {{ d.double }}) AS known FROM by_class GROUP BY node_attribute) AS whole USING (node_attribute)
    GROUP BY node_attribute, known
),
moved AS (
    SELECT node_attribute, value_rank, CAST(sum(weight) AS BIGINT) AS weight,
        CAST(sum({{ row_weight(d, rows_per_weight) }}) AS BIGINT) AS row_weight,
        CAST(sum({{ both_sides("on_left", "of_class") }} - {{ both_sides("(on_left - weight)", "of_class") }}) AS BIGINT) AS change
    FROM (
        SELECT *, CAST(sum(weight) OVER (PARTITION BY node_attribute, class ORDER BY value_rank ROWS UNBOUNDED PRECEDING) AS BIGINT) AS on_left
        FROM counted
    ) AS running
    JOIN by_class USING (node_attribute, class)
    JOIN totals USING (node_attribute)
    GROUP BY node_attribute, value_rank
),
thresholds AS (
    SELECT node_attribute, value_rank AS left_rank, lead(value_rank) OVER (PARTITION BY node_attribute ORDER BY value_rank) AS right_rank
    {%- for column in ("weight", "row_weight", "change") %},
        CAST(sum({{ column }}) OVER (PARTITION BY node_attribute ORDER BY value_rank ROWS UNBOUNDED PRECEDING) AS BIGINT) AS left_{{ column }}
    {%- endfor %}

    FROM moved
),
allowed AS (
    SELECT node_attribute, left_rank, right_rank, known, left_weight,
        known * {{ bits(d, "entropy_before + left_change - " ~ both_sides("left_weight", "known")) }} AS entropy_after,
        known * {{ bits(d, "entropy_before") }} - {{ mdl_penalty(d, "distinct_values", penalty_unit, "known / known_rows" if rows_per_weight) }} AS max_gain
    FROM thresholds
    JOIN totals USING (node_attribute)
    JOIN (SELECT node_attribute, count(*) AS distinct_values FROM moved GROUP BY node_attribute) AS gaps USING (node_attribute)
    WHERE least(left_row_weight, known_rows - left_row_weight) >= {{ min_side_weight("known_rows", classes, min_leaf, unit) }}
)
{{ best_of(d, "allowed", numbers | max + 1) }}
