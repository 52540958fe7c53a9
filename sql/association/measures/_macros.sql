{% import "association/measures/_formulas.sql" as formulas %}
{# Taking a measure by its name, and testing one against its minimum. #}

{# Its formula. A measure that has none is a column of the rules already. #}
{% macro measure(d, name) -%}
{{ formulas[name](d) if formulas[name] is defined else name }}
{%- endmacro %}

{# A minimum is a fraction. Cross-multiplying keeps to whole numbers, so a rule right on the minimum passes. #}
{% macro is_confident(count, antecedent_count, minimum) -%}
{{ count }} * {{ minimum.denominator }} >= {{ antecedent_count }} * {{ minimum.numerator }}
{%- endmacro %}

{% macro reaches_lift(d, count, antecedent_count, consequent_count, baskets, minimum) -%}
CAST({{ count }} AS {{ d.wide_integer }}) * {{ baskets }} * {{ minimum.denominator }}
    >= CAST({{ antecedent_count }} AS {{ d.wide_integer }}) * {{ consequent_count }} * {{ minimum.numerator }}
{%- endmacro %}
