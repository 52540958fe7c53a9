{% from "association/measures/_macros.sql" import measure %}
{# What rules are ranked by, highest first. P-values go by their logarithms, which differ where they are 0. #}
{% macro score(d, by) -%}
{{ {"p_value": "-log_p", "p_adjusted": "-log_p_adjusted"}.get(by) or measure(d, by) }}
{%- endmacro %}
