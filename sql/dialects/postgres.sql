{# PostgreSQL's words. standard.sql says what they mean. #}

{% set double = "FLOAT8" %}
{% set wide = "NUMERIC" %}
{% set infinity = "CAST('Infinity' AS FLOAT8)" %}
{% set nan = "CAST('NaN' AS FLOAT8)" %}
{% set spread = "NOT MATERIALIZED" %}
{% set fence = "OFFSET 0" %}

{% macro list(elements) %}ARRAY[{{ elements | join(", ") }}]{% endmacro %}
{% macro value_at_least(value, key) %}(array_agg({{ value }} ORDER BY {{ key }}))[1]{% endmacro %}
{# Sets are sorted here, so this halves the work. #}
{% macro greater(set) %}{{ set }}[generate_subscripts({{ set }}, 1) + 1:]{% endmacro %}
{% macro sorted(list) %}ARRAY(SELECT unnest({{ list }}) ORDER BY 1){% endmacro %}
{% macro without_nulls(list) %}array_remove({{ list }}, NULL){% endmacro %}

{% macro up_to(last) %}ARRAY(SELECT generate_series(0, {{ last }})){% endmacro %}
{% macro different(list) %}ARRAY(SELECT DISTINCT unnest({{ list }})){% endmacro %}
{% macro holds(list, value) %}({{ value }} = ANY({{ list }})){% endmacro %}

{% macro log2(value) %}(ln(CAST({{ value }} AS FLOAT8)) / ln(CAST(2 AS FLOAT8))){% endmacro %}
{% macro bit_count(word) %}bit_count(CAST({{ word }} AS BIT(64))){% endmacro %}
{% macro quotient(dividend, divisor) %}(CAST({{ dividend }} AS BIGINT) / CAST({{ divisor }} AS BIGINT)){% endmacro %}

{% macro to_number(value, is_numeric=false) -%}
{% if is_numeric %}CAST({{ value }} AS FLOAT8){% else -%}
CAST(substring(CAST({{ value }} AS TEXT) FROM '^ *([+-]?(?:[0-9]{1,99}[.]?[0-9]{0,99}|[.][0-9]{1,99})(?:[eE][+-]?[0-9]{1,2})?) *$') AS FLOAT8)
{%- endif %}
{%- endmacro %}
{% macro sortable(value, is_text) %}{{ value }}{{ ' COLLATE "C"' if is_text }}{% endmacro %}
{% macro trimmed(value) -%}
{% set spaces = "[ \\t\\n\\r\\u00a0\\u202f\\u3000]+" %}
nullif(regexp_replace({{ value }}, '^{{ spaces }}|{{ spaces }}$', '', 'g'), '')
{%- endmacro %}
