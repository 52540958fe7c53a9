{# Macros that the templates over p-values share. #}

{# A logarithm as a p-value, at most 1. PostgreSQL raises an error where the others underflow. #}
{% macro probability(log) -%}
CASE WHEN {{ log }} < -744 THEN 0 ELSE exp(least({{ log }}, 0)) END
{%- endmacro %}

{# ln(n!). From 9 on, Stirling's series is good to 2e-10. #}
{% macro log_factorial(d, n) -%}
{% if d.has_lgamma %}lgamma({{ n }} + 1){% else %}
{% set x = "CAST(" ~ n ~ " AS " ~ d.double ~ ")" %}
CASE WHEN {{ n }} < 9 THEN ln(CAST({{ d.element_at("(" ~ d.array([1, 1, 2, 6, 24, 120, 720, 5040, 40320]) ~ ")", n ~ " + 1") }} AS {{ d.double }}))
        ELSE ({{ x }} + 0.5) * ln({{ x }}) - {{ x }} + 0.9189385332046727
            + (1 - (1 - 2 / (7 * {{ x }} * {{ x }})) / (30 * {{ x }} * {{ x }})) / (12 * {{ x }}) END
{%- endif %}
{%- endmacro %}

{# The two halves of the logarithm of the chance that sides with a row's counts meet exactly `together` times. #}
{% macro margins(d) -%}
(({{ log_factorial(d, "antecedent_count") }} + {{ log_factorial(d, "baskets - antecedent_count") }})
        + ({{ log_factorial(d, "consequent_count") }} + {{ log_factorial(d, "baskets - consequent_count") }})
        - {{ log_factorial(d, "baskets") }})
{%- endmacro %}

{% macro cells(d, together) -%}
({{ log_factorial(d, together) }}
        + ({{ log_factorial(d, "antecedent_count - " ~ together) }} + {{ log_factorial(d, "consequent_count - " ~ together) }})
        + {{ log_factorial(d, "baskets - antecedent_count - consequent_count + " ~ together) }})
{%- endmacro %}
