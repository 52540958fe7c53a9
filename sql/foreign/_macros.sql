{# These templates run in a database that is no engine. They take names that its driver has quoted. #}

{# A value of a column in the form in which it travels: see Wire in sqlmine/foreign/driver.py. #}
{% macro on_wire(column, value) -%}
{# PostgreSQL #}
{% if column.has_spellings %}min(CAST({{ value }} AS TEXT) COLLATE "C") OVER (PARTITION BY {{ value }})
{%- elif column.text %}CAST({{ value }} AS TEXT)
{%- elif column.text_list %}CAST({{ value }} AS TEXT[])
{%- elif column.json %}CAST(to_json({{ value }}) AS TEXT)
{%- elif column.money %}CAST(CAST({{ value }} AS NUMERIC) AS TEXT)
{%- elif column.finite_time %}CASE WHEN isfinite({{ value }}) THEN {{ value }} END
{%- elif column.iso_time %}to_json({{ value }}) #>> '{}'
{#- MySQL #}
{%- elif column.utc_time %}TIMESTAMPADD(MICROSECOND, NULLIF(UNIX_TIMESTAMP({{ value }}), 0) * 1000000, TIMESTAMP '1970-01-01 00:00:00')
{%- elif column.characters %}CAST({{ value }} AS CHAR)
{%- elif column.bits %}{{ value }} + 0
{#- SQLite #}
{%- elif column.not_blank %}NULLIF({{ value }}, '')
{%- else %}{{ value }}{% endif %}
{%- endmacro %}

{# From `start` up to, but not including, `end`. Each is a date, or none. #}
{% macro is_between(time, start, end) -%}
({{ time ~ " >= " ~ start if start else "1 = 1" }} AND {{ time ~ " < " ~ end if end else "1 = 1" }})
{%- endmacro %}
