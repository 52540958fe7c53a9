{# Conversions that no session setting changes. #}

{# For numbers that a double would round. One digit is spare, so that a difference keeps its scale. #}
{% set decimal = "DECIMAL(37, 9)" %}
{% set single = "FLOAT" %}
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
