{# How a tree reads a cell, in learning, in `predict` and in the exported query. #}

{% macro as_text(d, value) %}CAST({{ value }} AS {{ d.text }}){% endmacro %}

{# A column of any other type than a double or an exact number goes by its text. So a 32-bit 0.1 is 0.1, and
   not 0.10000000149. #}
{% macro as_number(d, column) -%}
{% set text = as_text(d, column.name) %}
{% if not column.is_stored_as_number %}
{% set text = "CASE lower(" ~ text ~ ") WHEN 'true' THEN '1' WHEN 'false' THEN '0' ELSE " ~ text ~ " END" %}
{% endif %}
{% if column.is_decimal %}{{ d.parse_decimal(text) }}
{%- elif column.is_stored_as_number and not column.is_float32 %}nullif(CAST({{ column.name }} AS {{ d.double }}), {{ d.nan }})
{%- else %}nullif({{ d.parse_double(text) }}, {{ d.nan }})
{%- endif %}
{%- endmacro %}

{% macro as_boolean(d, text) -%}
CASE WHEN {{ text }} IN ('t', 'yes', 'y') OR {{ d.parse_double(text) }} = 1 THEN 'true' {# -#}
WHEN {{ text }} IN ('f', 'no', 'n') OR {{ d.parse_double(text) }} = 0 THEN 'false' ELSE {{ text }} END
{%- endmacro %}

{% macro as_time(d, value, is_date=false) -%}
coalesce({{ "replace(" ~ d.utc_text(value) ~ ", ' 00:00:00', '')" if is_date else d.utc_text(value) }}, {{ as_text(d, value) }})
{%- endmacro %}

{# Takes what trees.attribute_types.describe_cell gives. The cell is a double, a decimal or text; a missing value is NULL. #}
{% macro cell(d, column) -%}
{% set text = as_text(d, column.name) %}
{% if column.is_number %}
{% set value = as_number(d, column) %}
{% elif column.is_time %}
{% set value = as_time(d, column.name, column.is_date) %}
{% else %}
{% set value = "lower(" ~ text ~ ")" if column.is_boolean else text %}
{% endif %}
{% set result = as_boolean(d, value) if column.is_boolean and not column.is_stored_as_boolean else value %}
{% if column.missing %}CASE WHEN {{ value }} NOT IN (
{%- for marker in column.missing %}{{ ", " if not loop.first }}
    {%- if column.is_number %}CAST({{ marker }} AS {{ d.decimal if column.is_decimal else d.double }})
    {%- elif column.is_time %}{{ as_time(d, as_text(d, marker), column.is_date) }}
    {%- else %}{{ marker }}{% endif %}
{%- endfor %}) THEN {{ result }} END{% else %}{{ result }}{% endif %}
{%- endmacro %}
