{% from "association/measures/_macros.sql" import measure %}
{# What rules are ranked by, highest first. P-values go by their logarithms, which differ where they are 0. #}
{% macro score(d, by) -%}
{{ {"p_value": "-log_p", "p_adjusted": "-log_p_adjusted"}.get(by) or measure(d, by) }}
{%- endmacro %}

{# The count and score of the k-th rule of each segment that has so many. #}
{% macro kth(d, rules, by, top) -%}
SELECT * FROM (
        SELECT root, count, score, row_number() OVER (PARTITION BY root ORDER BY score DESC NULLS LAST, count DESC) AS position
        FROM (SELECT root, count, {{ score(d, by) }} AS score FROM {{ rules }}) AS scored
    ) AS ranked
    WHERE position = {{ top }}
{%- endmacro %}

{# That a rule with this score and count would not rank below the row `kth`, which may be missing. #}
{% macro may_reach_kth(score, count) -%}
coalesce({{ score }} > kth.score OR ({{ score }} = kth.score AND {{ count }} >= kth.count), true)
{%- endmacro %}
