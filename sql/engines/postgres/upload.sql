-- A local table in the spelling that PostgreSQL's COPY reads. DuckDB only.
-- Reads: table. Takes: columns (each a name, and whether it is a list).
-- Returns: the columns.
SELECT
{% for name, is_list in columns %}
    {% if is_list %}
    '{' || coalesce(array_to_string(list_transform(
        {{ name }}, lambda x: coalesce('"' || replace(replace(CAST(x AS VARCHAR), '\', '\\'), '"', '\"') || '"', 'NULL')
    ), ','), '') || '}'
    {%- else %}
    {{ name }}
    {%- endif %}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
