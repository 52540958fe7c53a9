{% from "trees/grow/_macros.sql" import attribute_of, node_of %}
{# Macros of the search for thresholds. There is one search for each numeric attribute in each open node, and
   node_attribute is its key.

   The search sees a value only as its value_rank: twice its rank among the attribute's distinct values, plus
   1 if several records have that value. Entropies here are weighted by records, and not by shares. #}

{# A row for each record and each numeric attribute that it has a value of, with what `bucket` needs. #}
{% macro ranks(records, ranges, numbers, is_weighted) -%}
(
{% for id in numbers %}
    SELECT bucket_offset, width_bits, number_{{ id }} AS value_rank, class{{ ", weight" if is_weighted }}
    FROM {{ records }} AS record
    JOIN (SELECT * FROM {{ ranges }} WHERE attribute = {{ id }}) AS search ON search.node = record.node
    WHERE number_{{ id }} IS NOT NULL{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS ranks
{%- endmacro %}

{# The number of a value's bucket, from the columns of ranges.sql. No two searches share one. #}
{% set bucket = "(bucket_offset + (value_rank >> width_bits))" %}

{# The weight of each class in a group, as weight_0, weight_1, ... Doubles hold such sums exactly, and add faster. #}
{% macro class_weights(d, classes, is_weighted) -%}
{% set sums = [] %}
{% for class in range(1, classes) %}
{% set _ = sums.append("sum(CAST(CAST(class = %d AS INTEGER) AS %s)%s)" | format(class, d.double, " * weight" if is_weighted else "")) %}
{% endfor %}
{{ (["sum(CAST(weight AS " ~ d.double ~ "))" if is_weighted else "CAST(count(*) AS " ~ d.double ~ ")"] + sums) | join(" - ") }} AS weight_0
{%- for sum in sums %}, {{ sum }} AS weight_{{ loop.index }}{% endfor %}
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
