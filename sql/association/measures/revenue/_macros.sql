{# Macros that the templates over money share. #}

{# The money of a row, or NULL. #}
{% macro money(d, factors) -%}
{% for factor in factors %}{% set number = "CAST(entry." ~ factor.name ~ " AS " ~ d.double ~ ")" -%}
{{ "nullif(" ~ number ~ ", " ~ d.nan ~ ")" if factor.is_float else number }}{{ " * " if not loop.last }}
{%- endfor %}
{%- endmacro %}
