{# The macros that templates reach as `d`. A dialect's file overrides those that differ. #}

{% set text = "TEXT" %}
{% set timestamp_ntz = "TIMESTAMP" %}
{% set double = "DOUBLE" %}
{# Holds a product of four counts. #}
{% set wide_integer = "DECIMAL(38, 0)" %}
{% set infinity = "CAST('Infinity' AS DOUBLE)" %}
{% set nan = "CAST('NaN' AS DOUBLE)" %}
{# Numbers a query's rows 1, 2, 3, ... #}
{% set row_number = "row_number() OVER ()" %}
{# Tells a query's rows apart, and may leave gaps. #}
{% set unique_id = row_number %}
{# Numbers the rows of a stored table, in long runs without gaps. #}
{% set rowid = row_number %}
{# How a CTE is to be run so that all threads share the work that follows it. #}
{% set materialized = "" %}
{# Keeps the next operator from being merged into this query. #}
{% set optimization_fence = "" %}
{% set has_lgamma = false %}

{% macro array_type(element) %}{{ element }}[]{% endmacro %}
{% macro array_agg_ordered(value, order) %}array_agg({{ value }} ORDER BY {{ order }}){% endmacro %}
{# Between them, these two remove repeats. A `signature` has a bit for each element, or fewer. #}
{% macro collect_set(value) %}array_agg(DISTINCT {{ value }} ORDER BY {{ value }}){% endmacro %}
{% macro finish_set(list, signature=none) %}{{ list }}{% endmacro %}
{% macro min_by(value, key) %}min_by({{ value }}, {{ key }}){% endmacro %}
{% macro unnest(list) %}unnest({{ list }}){% endmacro %}
{# Beside unnest(set): a list that holds at least the greater elements of the set. #}
{% macro greater_elements(set) %}{{ set }}{% endmacro %}
{# Gives at least one row, which may be NULL. #}
{% macro unnest_outer(list) %}unnest(array_append({{ list }}, NULL)){% endmacro %}
{% macro cardinality(list) %}cardinality({{ list }}){% endmacro %}
{% macro element(list, place) %}{{ list }}[{{ place }}]{% endmacro %}
{% macro array_head(list, count) %}({{ list }})[1:{{ count }}]{% endmacro %}
{% macro array_sort(list) %}array_sort({{ list }}){% endmacro %}
{% macro array_append(list, value) %}array_append({{ list }}, {{ value }}){% endmacro %}

{# The list 0, 1, ..., last. #}
{% macro generate_series(last) %}generate_series(0, {{ last }}){% endmacro %}
{# Two lists of one length, side by side, as these columns. #}
{% macro unnest_zipped(one, name, other, other_name) %}unnest({{ one }}) AS {{ name }}, unnest({{ other }}) AS {{ other_name }}{% endmacro %}
{% macro array_distinct(list) %}array_distinct({{ list }}){% endmacro %}
{% macro array_contains(list, value) %}array_contains({{ list }}, {{ value }}){% endmacro %}
{% macro array_contains_all(list, others) %}({{ list }} @> {{ others }}){% endmacro %}
{% macro element_at(list, place) %}{{ list }}[{{ place }}]{% endmacro %}

{# A BIGINT whose sum cannot overflow. #}
{% macro summable(value) %}{{ value }}{% endmacro %}
{% macro log2(value) %}log2({{ value }}){% endmacro %}
{% macro bit(place) %}(CAST(1 AS BIGINT) << CAST({{ place }} AS INTEGER)){% endmacro %}
{% macro bit_count(word) %}CAST(bit_count({{ word }}) AS INTEGER){% endmacro %}
{# A number, or a list of them, known to be from 0 to 2^32. #}
{% macro unsigned(value, brackets="") %}{{ value }}{% endmacro %}
{% macro mod(dividend, divisor) %}(({{ dividend }}) % {{ divisor }}){% endmacro %}

{% macro lower_trim(value) %}lower(trim(CAST({{ value }} AS TEXT))){% endmacro %}
{% macro to_number(value, is_numeric=false) %}TRY_CAST({{ value }} AS DOUBLE){% endmacro %}
{# Sorts text by its bytes. #}
{% macro collate_binary(value, is_text) %}{{ value }}{% endmacro %}

{# Conversions that no session setting changes. #}

{# For numbers that a double would round. One digit is spare, so that a difference keeps its scale. #}
{% set decimal = "DECIMAL(37, 9)" %}
{% set real = "FLOAT" %}
{# The end of a time that has an offset from UTC. #}
{% set utc_offset = "':[0-9.]+ ?(Z|[+-][0-9][0-9:]*)$'" %}

{# Text as a double or a decimal. NULL if it is not a number. #}
{% macro parse_double(text) %}TRY_CAST({{ text }} AS DOUBLE){% endmacro %}
{% macro parse_decimal(text) %}TRY_CAST({{ text }} AS {{ decimal }}){% endmacro %}

{# A date or a time of any type, text included, as 2024-01-31 21:05:09; in UTC if it has a zone. Else NULL. #}
{% macro utc_text(value) -%}
{% set text = "CAST(" ~ value ~ " AS TEXT)" %}
CAST(CASE WHEN regexp_matches({{ text }}, {{ utc_offset }}) THEN make_timestamp(epoch_us(TRY_CAST({{ text }} AS TIMESTAMPTZ))) {# -#}
ELSE TRY_CAST({{ text }} AS TIMESTAMP) END AS TEXT)
{%- endmacro %}

{# Equal, or both NULL, in a form that a hash join can use. #}
{% macro not_distinct(left, right) %}{{ left }} IS NOT DISTINCT FROM {{ right }}{% endmacro %}
{# Ends a lateral subquery, so that its columns are computed once for each row. #}
{% set lateral_fence = "" %}
