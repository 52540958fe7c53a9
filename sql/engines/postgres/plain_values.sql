-- A source's columns as the templates expect them: in one collation, and with NULL for a NUMERIC's NaN.
-- Two collations cannot be compared, and a nondeterministic one takes no regular expression.
-- Reads: source. Takes: columns (each with name, has_collation, has_nan, and list_type if it is a list).
-- Returns: those columns.
SELECT
{% for column in columns %}
    {% if column.has_nan and column.list_type %}
    CAST(array_remove({{ column.name }}, 'NaN') AS {{ column.list_type }})
    {%- elif column.has_nan %}
    nullif({{ column.name }}, 'NaN')
    {%- else %}
    {{ column.name }}{{ ' COLLATE "default"' if column.has_collation }}
    {%- endif %} AS {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}
