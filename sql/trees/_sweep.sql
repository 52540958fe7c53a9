{# Phrases for finding thresholds. A series is one numeric attribute in one node. A cell holds twice the
   rank of its value, plus 1 if another record has that value too. #}

{% macro cells(records, numbers, is_weighted) -%}
(
{% for id in numbers %}
    SELECT CAST(node AS BIGINT) * {{ numbers | max + 1 }} + {{ id }} AS series, node, number_{{ id }} AS cell, class, {{ "weight" if is_weighted else "1 AS weight" }}
    FROM {{ records }} WHERE number_{{ id }} IS NOT NULL{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS cells
{%- endmacro %}

{% macro bucket(d) %}{{ d.div("(cell - first_cell)", "width") }}{% endmacro %}

{% macro class_weights(classes, name) -%}
{% for class in range(classes) %}CAST(sum(CASE WHEN class = {{ class }} THEN weight ELSE 0 END) AS BIGINT) AS {{ name }}_{{ class }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{# A list of class weights: its entropy times its size, in bits. #}
{% macro disorder(d, weights) -%}
{% for weight in ["(" ~ weights | join(" + ") ~ ")"] + weights %}{{ " - " if not loop.first }}{{ weight }} * {{ d.log2("greatest(" ~ weight ~ ", 1)") }}{% endfor %}
{%- endmacro %}

{# The disorder of both sides of a cut that has `left`_0, `left`_1, ... on its left. #}
{% macro after(d, classes, left) -%}
{% set lefts, rights = [], [] %}
{% for class in range(classes) %}
{% set _ = lefts.append(left ~ "_" ~ class), rights.append("(all_" ~ class ~ " - " ~ left ~ "_" ~ class ~ ")") %}
{% endfor %}
{{ disorder(d, lefts) }} + {{ disorder(d, rights) }}
{%- endmacro %}

{# The cut after each of `groups` (series, low, top, weight_0, ...), with the columns of its series. #}
{% macro swept(d, groups, series, classes) -%}
SELECT *, {{ after(d, classes, "below") }} AS after, least(below, known - below) >= least_side AS is_allowed
    FROM (
        SELECT *, {% for class in range(classes) %}below_{{ class }}{{ " + " if not loop.last }}{% endfor %} AS below
        FROM (
            SELECT *, lead(low) OVER (PARTITION BY series ORDER BY low) AS high
            {%- for class in range(classes) %},
                CAST(sum(weight_{{ class }}) OVER (PARTITION BY series ORDER BY low ROWS UNBOUNDED PRECEDING) AS {{ d.double }}) AS below_{{ class }}
            {%- endfor %}

            FROM {{ groups }}
        ) AS running
        JOIN {{ series }} AS totals USING (series)
    ) AS sides
{%- endmacro %}
