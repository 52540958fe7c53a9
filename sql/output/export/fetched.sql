{% from "output/_macros.sql" import first_rows %}
-- A server's rows, with what DuckDB has no type for as text.
-- Reads: table. Takes: columns (each a name, whether it is a list, whether it travels as text), order, limit (optional).
-- Returns: those columns.
SELECT
{% for name, is_list, as_text in columns %}
    {{ "CAST(source." ~ name ~ " AS " ~ (d.array_type(d.text) if is_list else d.text) ~ ") AS " if as_text }}{{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }} AS source
{{ first_rows(d, order, limit) }}
