{# Macros over a column of dates or timestamps. #}

{# From `start` up to, but not including, `end`. Each is a literal, or none. #}
{% macro is_between(d, time, start, end) -%}
({{ time ~ " >= CAST(" ~ start ~ " AS " ~ d.timestamp_ntz ~ ")" if start else "true" }} {# -#}
AND {{ time ~ " < CAST(" ~ end ~ " AS " ~ d.timestamp_ntz ~ ")" if end else "true" }})
{%- endmacro %}

{# Infinity, 0001-01-01 and 9999-12-31 stand for no time, as NULL does. #}
{% macro is_real_time(d, time) -%}
{{ is_between(d, time, "'0002-01-01'", "'9999-01-01'") }}
{%- endmacro %}

{# Nanoseconds span only a few centuries, and fail beside an earlier time. Any other cast would rule out an index. #}
{% macro comparable(d, time) -%}
{{ "CAST(" ~ time.name ~ " AS " ~ d.timestamp_ntz ~ ")" if time.has_nanoseconds else time.name }}
{%- endmacro %}
