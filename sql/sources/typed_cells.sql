-- A file's text columns in their own types. DuckDB only.
-- Reads: cells. Takes: columns, each a name and a type or none.
-- Returns: the same columns.
SELECT
{% for name, type in columns %}
    CAST({{ name }} AS {{ type or "VARCHAR" }}) AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ cells }}
