{# Entropy, the sum of -p log2 p. Its terms are whole numbers of units of 2^-50 bits, because a sum of integers
   does not depend on the order of the rows, as a sum of floats does. #}

{# Entropies and gains that differ by less than this differ only by rounding. #}
{% set tolerance = "1e-11" %}

{# -p log2 p for p = weight / total, in units. #}
{% macro entropy_term(d, weight, total, may_be_zero=false) -%}
{% set p = "(CAST(" ~ weight ~ " AS " ~ d.double ~ ") / " ~ total ~ ")" %}
{% set units = "CAST(floor(" ~ p ~ " * " ~ d.log2(p) ~ " * " ~ -(2 ** 50) ~ ") AS BIGINT)" %}
{{ "CASE WHEN " ~ weight ~ " > 0 THEN " ~ units ~ " ELSE 0 END" if may_be_zero else units }}
{%- endmacro %}

{# The sum of the terms of one row of a contingency table: weight_0, weight_1, ... out of total. #}
{% macro class_terms(d, class_columns) -%}
{% for column in range(class_columns) %}{{ entropy_term(d, "weight_" ~ column, "total", true) }}{{ " + " if not loop.last }}{% endfor %}
{%- endmacro %}

{# Units as bits. #}
{% macro bits(d, units) -%}
(CAST({{ units }} AS {{ d.double }}) / {{ 2 ** 50 }})
{%- endmacro %}
