{# The contract between the templates and the engines: every name that a template reaches as `d.NAME`.

   Each has a default here. An engine's dialect.sql overrides those that its SQL spells otherwise, and adds none.
   A default that uses another name gets this file's value of it, even where a dialect overrides that name.
   Arguments are SQL text unless it says otherwise. Positions in a list count from 1.
   tests/engines/test_dialects.py runs a case of each name on each engine. #}

{# ---- Types ---- #}

{# Text of any length. #}
{% set text = "TEXT" %}
{# A date and time without a zone, which reaches Python as it is stored. #}
{% set timestamp_ntz = "TIMESTAMP" %}
{# A float of 64 bits. #}
{% set double = "DOUBLE" %}
{# A float of 32 bits. #}
{% set real = "FLOAT" %}
{# An exact integer that holds a product of four counts. #}
{% set wide_integer = "DECIMAL(38, 0)" %}
{# For numbers that a double would round. One digit is spare, so that a difference keeps its scale. #}
{% set decimal = "DECIMAL(37, 9)" %}
{# The type of a list of this type. #}
{% macro array_type(element) %}{{ element }}[]{% endmacro %}

{# ---- Numbering rows ---- #}

{# Numbers a query's rows 1, 2, 3, ... in no particular order. #}
{% set row_number = "row_number() OVER ()" %}
{# Tells a query's rows apart, and may leave gaps. #}
{% set unique_id = row_number %}
{# Numbers the rows of a stored table, in long runs without gaps. With Capability.ROW_ORDER, in order from 0. #}
{% set rowid = row_number %}

{# ---- Steering the planner. None of these changes a result. ---- #}

{# Follows a CTE's AS: how to run it so that all threads share the work that follows it. #}
{% set materialized = "" %}
{# A table or subquery that may be small, in a form that lets all threads share the work on its rows. #}
{% macro shared_scan(table) %}{{ table }}{% endmacro %}
{# Ends a query, to keep the next operator from being merged into it. #}
{% set optimization_fence = "" %}
{# Ends a lateral subquery, so that its columns are computed once for each row. #}
{% set lateral_fence = "" %}
{# A number that is known to be from 0 to 2^32 - 1. With "[]" as `brackets`, a list of them. #}
{% macro unsigned(value, brackets="") %}{{ value }}{% endmacro %}

{# ---- Making lists ---- #}

{# A list of these elements, which are given as a Jinja list. An empty one needs a CAST. #}
{% macro array(elements) %}ARRAY[{{ elements | join(", ") }}]{% endmacro %}
{# The integers 0, 1, ..., last, for unnest. `last` is not negative. #}
{% macro generate_series(last) %}generate_series(0, {{ last }}){% endmacro %}
{# An aggregate: the list of a group's values, in the ascending order of `order`, which is not NULL. #}
{% macro array_agg_ordered(value, order) %}array_agg({{ value }} ORDER BY {{ order }}){% endmacro %}
{# An aggregate: the list of a group's values, none of them NULL. It may have repeats until finish_set. #}
{% macro collect_set(value) %}array_agg(DISTINCT {{ value }} ORDER BY {{ value }}){% endmacro %}
{# What collect_set gave, without repeats. A `signature` is the OR of one bit for each element: if it has as
   many bits as the list has elements, there are no repeats to look for. #}
{% macro finish_set(list, signature=none) %}{{ list }}{% endmacro %}

{# ---- Reading lists ---- #}

{# How many elements it has. #}
{% macro cardinality(list) %}cardinality({{ list }}){% endmacro %}
{# The element at a position that is given as a Jinja number. NULL if the list is shorter. #}
{% macro element(list, position) %}{{ list }}[{{ position }}]{% endmacro %}
{# The element at a position that is computed in SQL, and lies within the list. #}
{% macro element_at(list, position) %}{{ list }}[{{ position }}]{% endmacro %}
{# A Jinja flag: the engine has DuckDB's list_select() and lambdas, so that a list can be decoded in place. #}
{% set has_list_select = false %}
{# Whether a list without NULLs has this value. #}
{% macro array_contains(list, value) %}array_contains({{ list }}, {{ value }}){% endmacro %}
{# Whether it has every element of `others`, a list without NULLs. #}
{% macro array_contains_all(list, others) %}({{ list }} @> {{ others }}){% endmacro %}

{# ---- Changing lists ---- #}

{# Its first `count` elements, or all if it has fewer. #}
{% macro array_head(list, count) %}({{ list }})[1:{{ count }}]{% endmacro %}
{# With one more element at its end. #}
{% macro array_append(list, value) %}array_append({{ list }}, {{ value }}){% endmacro %}
{# In ascending order. #}
{% macro array_sort(list) %}array_sort({{ list }}){% endmacro %}
{# A list without NULLs, now also without repeats, in any order. #}
{% macro array_distinct(list) %}array_distinct({{ list }}){% endmacro %}
{# Without its NULLs, in the same order. #}
{% macro array_compact(list) %}array_remove({{ list }}, NULL){% endmacro %}
{# The elements that meet a condition, in the same order. The condition calls an element `name`. #}
{% macro array_filter(list, name, condition) %}filter({{ list }}, {{ name }} -> {{ condition }}){% endmacro %}

{# Of a list of records, the list of one field's values. #}
{% macro array_field(list, field) %}ARRAY(SELECT {{ field }} FROM unnest({{ list }}) AS records){% endmacro %}
{# Likewise as text, of a JSON array of objects, which may be held as text. `key` is a text value. #}
{% macro json_array_field(json, key) %}ARRAY(SELECT record ->> {{ key }} FROM jsonb_array_elements(CAST({{ json }} AS JSONB)) AS record){% endmacro %}

{# ---- From lists to rows. Each is a whole expression of a select list. ---- #}

{# A row for each element. #}
{% macro unnest(list) %}unnest({{ list }}){% endmacro %}
{# The same, but at least one row even for an empty list. Any list may give an extra row of NULL. #}
{% macro unnest_outer(list) %}unnest(array_append({{ list }}, NULL)){% endmacro %}
{# Two lists of one length, side by side, as columns with these names. #}
{% macro unnest_zipped(one, name, other, other_name) %}unnest({{ one }}) AS {{ name }}, unnest({{ other }}) AS {{ other_name }}{% endmacro %}
{# Beside unnest(set), for a set from finish_set: a list that has at least the elements greater than this row's. #}
{% macro greater_elements(set) %}{{ set }}{% endmacro %}

{# ---- Numbers ---- #}

{# The double that is greater than every number. #}
{% set infinity = "CAST('Infinity' AS DOUBLE)" %}
{# The double that is not a number. It equals itself. #}
{% set nan = "CAST('NaN' AS DOUBLE)" %}
{# A Jinja flag: the engine has lgamma(), so that log-factorials need no series. #}
{% set has_lgamma = false %}
{# The logarithm to base 2, as a double. #}
{% macro log2(value) %}log2({{ value }}){% endmacro %}
{# Division of integers, rounded towards zero. #}
{% macro div(dividend, divisor) %}(CAST({{ dividend }} AS BIGINT) / CAST({{ divisor }} AS BIGINT)){% endmacro %}
{# The remainder, for numbers from 0 to 2^32 - 1. #}
{% macro mod(dividend, divisor) %}(({{ dividend }}) % {{ divisor }}){% endmacro %}
{# A BIGINT, in a type whose sum cannot overflow. #}
{% macro summable(value) %}{{ value }}{% endmacro %}
{# The BIGINT that has only this bit set, from 0 to 62. #}
{% macro bit(position) %}(CAST(1 AS BIGINT) << CAST({{ position }} AS INTEGER)){% endmacro %}
{# How many bits of a BIGINT are set. #}
{% macro bit_count(word) %}CAST(bit_count({{ word }}) AS INTEGER){% endmacro %}
{# Likewise in the engine's widest integer, for a position below Engine.word_bits. #}
{% macro wide_bit(position) %}(CAST(1 AS BIGINT) << CAST({{ position }} AS INTEGER)){% endmacro %}
{# How many bits are set in all of these widest integers, which are given as a Jinja list. It may be a float. #}
{% macro bit_counts(words) %}{% for word in words %}{{ bit_count(word) }}{{ " + " if not loop.last }}{% endfor %}{% endmacro %}
{# An integer, not negative, that is the same for equal values. It may differ between engines. #}
{% macro hash(values) %}abs(CAST(hash({{ values }}) AS BIGINT)){% endmacro %}

{# ---- Comparing ---- #}

{# An aggregate: the value, not NULL, in the row of a group that has the smallest key. #}
{% macro min_by(value, key) %}min_by({{ value }}, {{ key }}){% endmacro %}
{# Equal, or both NULL, in a form that a hash join can use. #}
{% macro not_distinct(left, right) %}{{ left }} IS NOT DISTINCT FROM {{ right }}{% endmacro %}
{# A value that sorts by its bytes, if the Jinja flag `is_text` says that it is text. #}
{% macro collate_binary(value, is_text) %}{{ value }}{% endmacro %}

{# ---- Text, and conversions that no session setting changes ---- #}

{# A Jinja list of code points: space, tab, line feed, carriage return, no-break space, narrow no-break space
   and ideographic space. #}
{% set white_space = [32, 9, 10, 13, 160, 8239, 12288] %}
{# The same as \uXXXX escapes, for the dialects. #}
{% set escaped_white_space %}{% for code in white_space %}{{ "\\u%04x" | format(code) }}{% endfor %}{% endset %}
{# Text without white space at its ends, or NULL if nothing is left. #}
{% macro nullif_blank(value) %}nullif(btrim({{ value }}, '{{ escaped_white_space }}'), ''){% endmacro %}
{# Any value as text, in lower case and without spaces at its ends. Unicode's other spaces may go too. #}
{% macro lower_trim(value) %}lower(trim(CAST({{ value }} AS TEXT))){% endmacro %}
{# The list of the pieces between each `separator`, which is plain text. #}
{% macro string_split(text, separator) %}string_to_array({{ text }}, {{ separator }}){% endmacro %}
{# Whether a regular expression matches somewhere. It must mean the same to POSIX, RE2 and Java. #}
{% macro regexp_like(text, pattern) %}({{ text }} ~ {{ pattern }}){% endmacro %}
{# With every match of such an expression replaced by text that has no backslash or dollar sign. #}
{% macro regexp_replace_all(text, pattern, replacement) %}regexp_replace({{ text }}, {{ pattern }}, {{ replacement }}, 'g'){% endmacro %}
{# Like parse_double, for a value of any type. The Jinja flag `is_numeric` saves parsing a number. #}
{% macro to_number(value, is_numeric=false) %}TRY_CAST({{ value }} AS DOUBLE){% endmacro %}
{# Text as a double, 'inf' and 'nan' included. NULL if it is not a number. An engine may also take spellings of
   its own, such as DuckDB's 1_000, and may give NULL or infinity for a number beyond a double's range. #}
{% macro parse_double(text) %}TRY_CAST({{ text }} AS DOUBLE){% endmacro %}
{# Text as a `decimal`. NULL if it is not a number, or is too large. #}
{% macro parse_decimal(text) %}TRY_CAST({{ text }} AS {{ decimal }}){% endmacro %}
{# A date or a timestamp as a BIGINT of microseconds since 1970. One without a zone is taken to be in UTC. #}
{% macro epoch_us(time) %}CAST(extract(epoch FROM {{ time }}) * 1000000 AS BIGINT){% endmacro %}
{# A regular expression, as an SQL literal, for the end of a time that has an offset from UTC. #}
{% set utc_offset = "':[0-9.]+ ?(Z|[+-][0-9][0-9:]*)$'" %}
{# A date or a time of any type, text included, as 2024-01-31 21:05:09; in UTC if it has a zone. Else NULL. #}
{% macro utc_text(value) -%}
{% set text = "CAST(" ~ value ~ " AS TEXT)" %}
CAST(CASE WHEN regexp_matches({{ text }}, {{ utc_offset }}) THEN make_timestamp(epoch_us(TRY_CAST({{ text }} AS TIMESTAMPTZ))) {# -#}
ELSE TRY_CAST({{ text }} AS TIMESTAMP) END AS TEXT)
{%- endmacro %}
