{# DuckDB's words. Every template reaches them as `d`. #}

{% set text = "VARCHAR" %}
{% set double = "DOUBLE" %}
{# Holds a product of four counts. #}
{% set wide = "HUGEINT" %}
{% set infinity = "CAST('infinity' AS DOUBLE)" %}
{% set nan = "CAST('nan' AS DOUBLE)" %}
{# Tells the rows of a query apart. #}
{% set row_number = "row_number() OVER ()" %}
{# Tells the rows of a stored table apart. #}
{% set row_key = "rowid" %}
{# A table of under 122,880 rows is scanned by one thread; a materialized CTE by all of them. #}
{% set spread = "MATERIALIZED" %}
{# Keeps the next operator from being merged into this query. #}
{% set fence = "OFFSET 0" %}

{% macro list(elements) %}[{{ elements | join(", ") }}]{% endmacro %}
{% macro list_type(element) %}{{ element }}[]{% endmacro %}
{% macro collect(value) %}list({{ value }}){% endmacro %}
{% macro collect_in_order(value, order) %}list({{ value }} ORDER BY {{ order }}){% endmacro %}
{% macro value_at_least(value, key) %}arg_min({{ value }}, {{ key }}){% endmacro %}
{% macro unnest(list) %}unnest({{ list }}){% endmacro %}
{% macro length(list) %}len({{ list }}){% endmacro %}
{% macro element(list, place) %}{{ list }}[{{ place }}]{% endmacro %}
{% macro first(list, count) %}list_slice({{ list }}, 1, {{ count }}){% endmacro %}
{% macro sorted(list) %}list_sort({{ list }}){% endmacro %}
{% macro distinct(list) %}list_distinct({{ list }}){% endmacro %}
{% macro append(list, value) %}list_append({{ list }}, {{ value }}){% endmacro %}
{% macro without_nulls(list) %}list_filter({{ list }}, lambda x: x IS NOT NULL){% endmacro %}

{% macro log2(value) %}log2({{ value }}){% endmacro %}
{% macro bit(place) %}(CAST(1 AS BIGINT) << ({{ place }})){% endmacro %}
{% macro quotient(dividend, divisor) %}({{ dividend }} // {{ divisor }}){% endmacro %}
{# Unsigned, so that the planner knows the range and counts in an array instead of a hash table. #}
{% macro remainder(dividend, divisor) %}(CAST({{ dividend }} AS UBIGINT) % CAST({{ divisor }} AS UBIGINT)){% endmacro %}

{% macro word(value) %}lower(trim(CAST({{ value }} AS VARCHAR))){% endmacro %}
{% macro try_number(value) %}TRY_CAST({{ value }} AS DOUBLE){% endmacro %}
{# Sorts text by its bytes. #}
{% macro sortable(value, is_text) %}{{ value }}{% endmacro %}
{# Trimming a set of characters is slow, so values with plain ends skip it. #}
{% macro trimmed(value) -%}
CASE WHEN ascii({{ value }}) BETWEEN 33 AND 126 AND ascii(right({{ value }}, 1)) BETWEEN 33 AND 126 THEN {{ value }} {# -#}
ELSE nullif(trim({{ value }}, ' ' || chr(9) || chr(10) || chr(13) || chr(160) || chr(8239) || chr(12288)), '') END
{%- endmacro %}
