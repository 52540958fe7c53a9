-- A table's columns in other types. DuckDB only.
-- Reads: table. Takes: columns (each a name and a type).
-- Returns: the same columns.
SELECT {% for name, type in columns %}CAST({{ name }} AS {{ type }}) AS {{ name }}{{ ", " if not loop.last }}{% endfor %}

FROM {{ table }}
