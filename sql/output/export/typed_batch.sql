-- A batch of a server's rows, in the types of its columns. DuckDB only.
-- Reads: table. Takes: columns (each a name, a type, and whether it is a list of texts in JSON).
-- Returns: those columns.
SELECT
{% for name, type, is_json in columns %}
    CAST({{ "from_json(source." ~ name ~ ", '[\"VARCHAR\"]')" if is_json else "source." ~ name }} AS {{ type }}) AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }} AS source
