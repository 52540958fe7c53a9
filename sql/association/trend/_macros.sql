{% from "association/measures/_formulas.sql" import confidence, lift, support %}
{# Macros that the templates of `trend` share. #}

{# What is summed over periods. #}
{% set sums = ["count", "antecedent_count", "consequent_count", "expected"] %}

{# Lift and the other measures are NULL where a side is in no basket. #}
{% macro safe_lift(d) %}{{ lift(d, antecedent_count="nullif(antecedent_count, 0)", consequent_count="nullif(consequent_count, 0)") }}{% endmacro %}
{% macro measures(d) -%}
baskets, count, antecedent_count, consequent_count,
    {{ support(d) }} AS support,
    {{ confidence(d, antecedent_count="nullif(antecedent_count, 0)") }} AS confidence,
    {{ safe_lift(d) }} AS lift
{%- endmacro %}
