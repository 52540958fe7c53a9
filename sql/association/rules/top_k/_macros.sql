{% from "association/rules/_macros.sql" import measure %}
{# What rules are ranked by, highest first. P-values go by their logarithms, which differ where they are 0. #}
{% macro score(d, by, c="rule.consequent_count") -%}
{{ {"p_value": "-rule.log_p", "p_adjusted": "-rule.log_p_adjusted"}.get(by) or measure(d, by, c) }}
{%- endmacro %}
