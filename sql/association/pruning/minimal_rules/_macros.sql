{% from "association/rules/top_k/_macros.sql" import score %}
{# What the templates over rules between masks share. #}

{% set columns = "root, baskets, antecedent, consequent, antecedent_closure, consequent_closure, antecedent_count, consequent_count, size, consequent_size" %}

{# The best of the CTE `rules`, which has those columns, count and is_new. Rules that only their items tell apart
   all stay. #}
{% macro contenders(d, by, top) -%}
SELECT {{ columns }}, count, is_new
FROM (
    SELECT *, rank() OVER (PARTITION BY root ORDER BY {{ score(d, by) }} DESC NULLS LAST, count DESC, size, consequent_size) AS position
    FROM rules
) AS ranked
WHERE position <= {{ top }}
{%- endmacro %}
