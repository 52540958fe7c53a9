{% from "output/_macros.sql" import first_rows %}
-- A result's rows as a file is to hold them. DuckDB only.
-- Reads: table. Takes: columns (see export.rows), formula (a pattern and its replacement), order, limit (optional).
-- Returns: those columns, under their headings.
{% macro json_number(value) -%}
CASE WHEN isnan({{ value }}) THEN to_json('NaN') {# -#}
WHEN isinf({{ value }}) THEN to_json(CASE WHEN {{ value }} > 0 THEN 'Infinity' ELSE '-Infinity' END) {# -#}
ELSE to_json({{ value }}) END
{%- endmacro %}
{% macro joined(list, prefix, separator) -%}
{{ prefix }} || array_to_string(list_transform(CAST({{ list }} AS VARCHAR[]), lambda item: {# -#}
CASE WHEN contains(item, ',') OR starts_with(item, '"') THEN '"' || replace(item, '"', '""') || '"' ELSE coalesce(item, '') END {#- -#}
), {{ separator }})
{%- endmacro %}
{% macro cell(column, value) -%}
{% if column.words %}{{ joined(value, *column.words) }}
{%- elif column.as_text %}CAST({{ value }} AS VARCHAR)
{%- elif column.is_json_float and column.is_list %}list_transform({{ value }}, lambda number: {{ json_number("number") }})
{%- elif column.is_json_float %}{{ json_number(value) }}
{%- elif column.is_huge %}CAST({{ value }} AS DECIMAL(38, 0){{ "[]" if column.is_list }})
{%- else %}{{ value }}
{%- endif %}
{%- endmacro %}
SELECT
{% for column in columns %}
    {% set value = cell(column, "source." ~ column.name) %}
    {{ "regexp_replace(" ~ value ~ ", " ~ formula | join(", ") ~ ", 'g')" if column.is_defused else value }} AS {{ column.heading }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }} AS source
{{ first_rows(d, order, limit) }}
