{% from "sources/files/_macros.sql" import bare_number, is_gap %}
-- A file's text columns in their own types. DuckDB only.
-- Reads: cells. Takes: columns, each a name, a type or none, and a decimal mark or formats if it needs them.
-- Returns: the same columns.
SELECT
{% for column in columns %}
    {% set cell = "cells." ~ column.name %}
    {% if column.formats %}
    CAST(try_strptime({{ cell }}, [{{ column.formats | join(", ") }}]) AS {{ column.type }})
    {%- elif column.decimal %}
    {% set marks = "',. ''', '.'" if column.decimal.is_comma else "', ''', ''" %}
    CAST(CASE
        WHEN regexp_full_match({{ cell }}, '-?[\d.,]+') THEN {{ "replace(replace(" ~ cell ~ ", '.', ''), ',', '.')" if column.decimal.is_comma else "replace(" ~ cell ~ ", ',', '')" }}
        WHEN NOT {{ is_gap(cell) }} THEN translate({{ bare_number(cell) }}, {{ marks }})
    END AS {{ column.type }})
    {%- elif column.type %}
    CAST({{ cell }} AS {{ column.type }})
    {%- else %}
    {{ cell }}
    {%- endif %} AS {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }} AS cells
