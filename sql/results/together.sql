-- The rows of several tables of one shape.
-- Reads: tables.
-- Returns: their columns.
{% for table in tables %}
SELECT * FROM {{ table }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
