{# PostgreSQL's dialect. standard.sql says what each name means. #}
{% from "engines/standard.sql" import decimal, escaped_white_space, utc_offset %}

{% set double = "FLOAT8" %}
{% set wide_integer = "NUMERIC" %}
{% set infinity = "CAST('Infinity' AS FLOAT8)" %}
{% set nan = "CAST('NaN' AS FLOAT8)" %}
{% set inlined = "NOT MATERIALIZED" %}
{% set materialized = inlined %}
{# A bare 0 would be cast first, and the planner gives no worker a subquery with a computed offset. #}
{% set optimization_fence = "OFFSET '0'" %}
{# It takes a computed equality to pass one row in 200, and would then hash the large side of a join. #}
{% macro likely(condition) %}CASE WHEN {{ condition }} THEN true ELSE false END{% endmacro %}
{# Of a large hash table, only the groups of one key are then in use, and they stay in the processor's cache. #}
{% macro cluster_by(key) %}ORDER BY {{ key }}{% endmacro %}
{# No worker may run a window function such as row_number. #}
{% set row_address = "CAST(CAST('x' || encode(tidsend(ctid), 'hex') AS BIT(48)) AS BIGINT)" %}
{% macro in_partition(partition, partitions, rows) %}{{ likely("abs(hashtid(ctid) % " ~ partitions ~ ") = " ~ partition) }}{% endmacro %}

{% macro min_by(value, key) %}(array_agg({{ value }} ORDER BY {{ key }}))[1]{% endmacro %}
{# Sets are sorted here, so this halves the work. #}
{% macro greater_elements(set, position) %}{{ set }}[{{ position }} + 1:]{% endmacro %}
{% macro positions(set) %}generate_subscripts({{ set }}, 1){% endmacro %}
{% macro array_sort(list) %}ARRAY(SELECT unnest({{ list }}) ORDER BY 1){% endmacro %}
{% macro array_filter(list, name, condition) -%}
ARRAY(SELECT {{ name }} FROM unnest({{ list }}) WITH ORDINALITY AS listed({{ name }}, nth) WHERE {{ condition }} ORDER BY nth)
{%- endmacro %}

{% macro generate_series(last) %}ARRAY(SELECT generate_series(0, {{ last }})){% endmacro %}
{% macro array_distinct(list) %}ARRAY(SELECT DISTINCT unnest({{ list }})){% endmacro %}
{% macro array_contains(list, value) %}({{ value }} = ANY({{ list }})){% endmacro %}

{# The alias alone could be a column's name, and ROW() would lose the names. #}
{% macro whole_row(alias) %}coalesce({{ alias }}.*){% endmacro %}
{% macro row_columns(value) %}({{ value }}).*{% endmacro %}

{% macro log2(value) %}(ln(CAST({{ value }} AS FLOAT8)) / ln(CAST(2 AS FLOAT8))){% endmacro %}
{% macro bit_count(word) %}bit_count(CAST({{ word }} AS BIT(64))){% endmacro %}
{% macro bit_counts(words) %}{% for word in words %}{{ bit_count(word) }}{{ " + " if not loop.last }}{% endfor %}{% endmacro %}
{% macro hash(values) %}CAST(CAST('x' || left(md5(CAST(ROW({{ values }}) AS TEXT)), 15) AS BIT(60)) AS BIGINT){% endmacro %}

{# The short pattern is quicker, and takes the usual numbers. #}
{% macro to_number(value, is_numeric=false) -%}
{% if is_numeric %}CAST({{ value }} AS FLOAT8){% else -%}
coalesce(CAST(substring(CAST({{ value }} AS TEXT) FROM '^ *([+-]?(?:[0-9]{1,99}[.]?[0-9]{0,99}|[.][0-9]{1,99})(?:[eE][+-]?[0-9]{1,2})?) *$') AS FLOAT8), {# -#}
{{ parse_double("CAST(" ~ value ~ " AS TEXT)") }})
{%- endif %}
{%- endmacro %}
{% macro collate_binary(value, is_text) %}{{ value }}{{ ' COLLATE "C"' if is_text }}{% endmacro %}
{% macro nullif_blank(value) -%}
{% set spaces = "[" ~ escaped_white_space ~ "]+" %}
nullif(regexp_replace({{ value }}, '^{{ spaces }}|{{ spaces }}$', '', 'g'), '')
{%- endmacro %}

{# Conversions that no session setting changes. There is no TRY_CAST, so a pattern guards each cast. #}

{% set real = "FLOAT4" %}
{% set lateral_fence = optimization_fence %}

{% macro parse_double(text) -%}
CAST(substring({{ text }} FROM '(?i)^ *([+-]?(?:(?:[0-9]{1,99}[.]?[0-9]{0,99}|[.][0-9]{1,99})(?:e[+-]?[0-9]{1,2})?{# -#}
|[0-9](?:[.][0-9]{1,17})?e[+]?(?:[12][0-9][0-9]|30[0-7])|[1-9](?:[.][0-9]+)?e-(?:[12][0-9][0-9]|30[0-7])|inf|infinity)|nan) *$') AS FLOAT8)
{%- endmacro %}
{% macro parse_decimal(text) -%}
CAST(substring({{ text }} FROM '(?i)^ *([+-]?(?:[0-9]{1,27}(?:[.][0-9]*)?|[.][0-9]+|[0-9](?:[.][0-9]+)?e(?:-[0-9]{1,3}|[+]?(?:[01]?[0-9]|2[0-6])))) *$') AS {{ decimal }})
{%- endmacro %}

{# JSON spells dates by ISO 8601, whatever DateStyle says. #}
{% macro utc_text(value) -%}
{% set text = "(to_jsonb(" ~ value ~ ") #>> '{}')" %}
{% set day = "(?!0000)(?:[0-9]{4}-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1[0-9]|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)"
    ~ "|(?:[0-9][0-9](?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00)-02-29)" %}
{% set time = "[ T](?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:[.][0-9]{1,9})?)?(?: ?(?:Z|[+-](?:0[0-9]|1[0-5])(?::?[0-5][0-9]){0,2}))?" %}
CASE WHEN {{ text }} COLLATE "C" ~ '^{{ day }}(?:{{ time }})?$' THEN replace(to_jsonb({# -#}
CASE WHEN {{ text }} COLLATE "C" ~ {{ utc_offset }} THEN CAST({{ text }} AS TIMESTAMPTZ) AT TIME ZONE 'UTC' ELSE CAST({{ text }} AS TIMESTAMP) END{# -#}
) #>> '{}', 'T', ' ') END
{%- endmacro %}

{% macro not_distinct(left, right) %}ARRAY[{{ left }}] = ARRAY[{{ right }}]{% endmacro %}
