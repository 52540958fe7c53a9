{% from "trees/grow/_macros.sql" import attribute_of, node_attribute, node_of, row_weight_of_columns %}
{# Macros of the search for thresholds. There is one search for each numeric attribute in each open node, and
   node_attribute is its key.

   The search sees a value only as its value_rank: twice its rank among the attribute's distinct values, plus
   1 if several records have that value. Entropies here are weighted by records, and not by shares. #}

{# A row for each record and each numeric attribute that it has a value of. #}
{% macro ranks(records, numbers, is_weighted) -%}
(
{% for id in numbers %}
    SELECT {{ node_attribute(id, numbers | max + 1) }} AS node_attribute, node, number_{{ id }} AS value_rank, class, {{ "weight" if is_weighted else "1 AS weight" }}
    FROM {{ records }} WHERE number_{{ id }} IS NOT NULL{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS ranks
{%- endmacro %}

{% macro bucket(d) %}{{ d.div("(value_rank - min_rank)", "bucket_width") }}{% endmacro %}

{# The weight of each class in a group, as `name`_0, `name`_1, ... #}
{% macro class_weights(classes, name) -%}
{% for class in range(classes) %}CAST(sum(CASE WHEN class = {{ class }} THEN weight ELSE 0 END) AS BIGINT) AS {{ name }}_{{ class }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{# The entropy of a list of class weights, times their sum n: n log2 n, less w log2 w for each weight w. #}
{% macro weighted_entropy(d, weights) -%}
{% for weight in ["(" ~ weights | join(" + ") ~ ")"] + weights %}{{ " - " if not loop.first }}{{ weight }} * {{ d.log2("greatest(" ~ weight ~ ", 1)") }}{% endfor %}
{%- endmacro %}

{# The weighted entropy of both sides of a threshold that has `left`_0, `left`_1, ... on its left. #}
{% macro entropy_after(d, classes, left) -%}
{% set lefts, rights = [], [] %}
{% for class in range(classes) %}
{% set _ = lefts.append(left ~ "_" ~ class), rights.append("(known_" ~ class ~ " - " ~ left ~ "_" ~ class ~ ")") %}
{% endfor %}
{{ weighted_entropy(d, lefts) }} + {{ weighted_entropy(d, rights) }}
{%- endmacro %}

{# The bits that it takes to say which of the gaps between distinct values holds the threshold. A bit weighs
   `penalty_unit`, which with class weights is scaled by `weight_per_row`. #}
{% macro mdl_penalty(d, distinct_values, penalty_unit, weight_per_row=none) -%}
{{ d.log2("greatest(" ~ distinct_values ~ " - 1, 1)") }} * {{ penalty_unit }}{{ " * " ~ weight_per_row if weight_per_row }}
{%- endmacro %}

{# The row weight that C4.5 wants on each side of a threshold. #}
{% macro min_side_weight(known_rows, classes, min_leaf, unit) -%}
greatest({{ min_leaf }}, least({{ known_rows }} / {{ 10 * classes }}, {{ 25 * unit }}))
{%- endmacro %}

{# A SELECT of each search's best split among `splits` (node_attribute, left_rank, right_rank, known, left_weight,
   entropy_after, max_gain). The lowest entropy wins, rounded so that equal ones tie, and then the lowest rank. #}
{% macro best_of(d, splits, attributes) -%}
SELECT {{ node_of(d, attributes) }} AS node, {{ attribute_of(attributes) }} AS attribute,
    CAST(left_rank AS INTEGER) AS left_rank, CAST(right_rank AS INTEGER) AS right_rank,
    known, CAST(left_weight AS {{ d.double }}) AS left_weight, entropy_after, max_gain - entropy_after AS weighted_gain
FROM (
    SELECT node_attribute, max(known) AS known, max(max_gain) AS max_gain
    {%- for column in ("left_rank", "right_rank", "left_weight", "entropy_after") %},
        {{ d.min_by(column, "sort_key") }} AS {{ column }}
    {%- endfor %}

    FROM (
        SELECT *, CAST(round(entropy_after / known * {{ 2 ** 28 }}) AS BIGINT) * {{ 2 ** 31 }} + left_rank AS sort_key FROM {{ splits }}
    ) AS keyed
    GROUP BY node_attribute
) AS best
{%- endmacro %}

{# The threshold that follows each of `groups` (node_attribute, first_rank, last_rank, weight_0, ...). Adds
   next_rank, left_0, left_1, ..., left_weight, entropy_after, is_allowed, and the columns of `totals`. #}
{% macro thresholds_between(d, groups, totals, classes, rows_per_weight) -%}
SELECT *, {{ entropy_after(d, classes, "left") }} AS entropy_after,
        {{ row_weight_of_columns(d, rows_per_weight, "left", "left_weight") }} BETWEEN min_side_weight AND known_rows - min_side_weight AS is_allowed
    FROM (
        SELECT *, {% for class in range(classes) %}left_{{ class }}{{ " + " if not loop.last }}{% endfor %} AS left_weight
        FROM (
            SELECT *, lead(first_rank) OVER (PARTITION BY node_attribute ORDER BY first_rank) AS next_rank
            {%- for class in range(classes) %},
                CAST(sum(weight_{{ class }}) OVER (PARTITION BY node_attribute ORDER BY first_rank ROWS UNBOUNDED PRECEDING) AS {{ d.double }}) AS left_{{ class }}
            {%- endfor %}

            FROM {{ groups }}
        ) AS running
        JOIN {{ totals }} AS totals USING (node_attribute)
    ) AS sides
{%- endmacro %}
