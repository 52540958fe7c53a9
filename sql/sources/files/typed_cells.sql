{% from "sources/files/_macros.sql" import bare_number, is_missing_marker %}
-- A file's text columns in their own types. DuckDB only.
-- Reads: cells. Takes: columns, each with name, type, decimal_comma and date_formats.
-- Returns: the same columns.
SELECT
{% for column in columns %}
    {% set cell = "cells." ~ column.name %}
    {% if column.date_formats %}
    CAST(try_strptime({{ cell }}, [{{ column.date_formats | join(", ") }}]) AS {{ column.type }})
    {%- elif column.decimal_comma is not none %}
    {% set marks = "',. ''', '.'" if column.decimal_comma else "', ''', ''" %}
    CAST(CASE
        WHEN regexp_full_match({{ cell }}, '-?[\d.,]+') THEN {{ "replace(replace(" ~ cell ~ ", '.', ''), ',', '.')" if column.decimal_comma else "replace(" ~ cell ~ ", ',', '')" }}
        WHEN NOT {{ is_missing_marker(cell) }} THEN translate({{ bare_number(cell) }}, {{ marks }})
    END AS {{ column.type }})
    {%- elif column.type %}
    CAST({{ cell }} AS {{ column.type }})
    {%- else %}
    {{ cell }}
    {%- endif %} AS {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }} AS cells
