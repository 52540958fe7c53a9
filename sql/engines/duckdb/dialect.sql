{# DuckDB's dialect. standard.sql says what each name means. #}
{% from "engines/standard.sql" import white_space %}

{% set text = "VARCHAR" %}
{% set wide_integer = "HUGEINT" %}
{% set rowid = "rowid" %}
{# A table of under 122,880 rows is scanned by one thread; a materialized CTE by all of them. #}
{% set materialized = "MATERIALIZED" %}
{# A CTE that is read once may be run as a part of its reader, by one thread. #}
{% macro shared_scan(table) %}(WITH shared AS MATERIALIZED (FROM {{ table }}) FROM shared WHERE EXISTS (FROM shared)){% endmacro %}
{% set optimization_fence = "OFFSET 0" %}
{% set has_lgamma = true %}
{% set has_list_select = true %}

{% macro array(elements) %}[{{ elements | join(", ") }}]{% endmacro %}
{% macro collect_set(value) %}list({{ value }}){% endmacro %}
{# list_distinct makes a hash table for each list, which costs more than searching a short one. #}
{% macro finish_set(list, signature=none) -%}
CASE {% if signature %}WHEN bit_count({{ signature }}) = len({{ list }}) THEN {{ list }} {% endif %}WHEN len({{ list }}) > 200 THEN list_distinct({{ list }}) {# -#}
ELSE list_filter({{ list }}, lambda x, nth: list_position({{ list }}, x) = nth) END
{%- endmacro %}
{% macro array_distinct(list) %}{{ finish_set(list) }}{% endmacro %}
{% macro cardinality(list) %}len({{ list }}){% endmacro %}
{% macro array_compact(list) %}list_filter({{ list }}, lambda x: x IS NOT NULL){% endmacro %}
{% macro array_filter(list, name, condition) %}list_filter({{ list }}, lambda {{ name }}: {{ condition }}){% endmacro %}
{% macro array_field(list, field) %}list_transform({{ list }}, lambda record: record.{{ field }}){% endmacro %}
{% macro json_array_field(json, key) -%}
list_transform(json_extract({{ json }}, '$[*]'), lambda record: json_extract_string(record, '/' || replace(replace({{ key }}, '~', '~0'), '/', '~1')))
{%- endmacro %}
{% macro regexp_like(text, pattern) %}regexp_matches({{ text }}, {{ pattern }}){% endmacro %}

{% macro wide_bit(position) %}(CAST(1 AS HUGEINT) << CAST({{ position }} AS HUGEINT)){% endmacro %}
{# Adding integers checks for overflow, which takes as long as the counting. A float is exact up to 2^24. #}
{% macro bit_counts(words) %}{% for word in words %}CAST(bit_count({{ word }}) AS FLOAT){{ " + " if not loop.last }}{% endfor %}{% endmacro %}
{% macro hash(values) %}hash({{ values }}){% endmacro %}
{% macro div(dividend, divisor) %}({{ dividend }} // {{ divisor }}){% endmacro %}
{% macro unsigned(value, brackets="") %}CAST({{ value }} AS UINTEGER{{ brackets }}){% endmacro %}
{# Unsigned, so that the planner knows the range and counts in an array instead of a hash table. #}
{% macro mod(dividend, divisor) %}({{ unsigned(dividend) }} % {{ unsigned(divisor) }}){% endmacro %}

{% macro epoch_us(time) %}epoch_us({{ time }}){% endmacro %}
{# Trimming a set of characters is slow, so text with plain ends skips it. #}
{% macro nullif_blank(value) -%}
CASE WHEN ascii({{ value }}) BETWEEN 33 AND 126 AND ascii(right({{ value }}, 1)) BETWEEN 33 AND 126 THEN {{ value }} {# -#}
ELSE nullif(trim({{ value }}, {% for code in white_space %}chr({{ code }}){{ " || " if not loop.last }}{% endfor %}), '') END
{%- endmacro %}
