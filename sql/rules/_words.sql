{# Thresholds are fractions, compared in whole numbers so that a rule right on one is kept. #}

{% macro is_confident(count, antecedent_count, least) -%}
{{ count }} * {{ least.denominator }} >= {{ antecedent_count }} * {{ least.numerator }}
{%- endmacro %}
