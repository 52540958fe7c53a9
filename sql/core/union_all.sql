-- The rows of several tables of one shape.
-- Reads: tables.
-- Returns: their columns.
{% for table in tables %}
SELECT * FROM {{ table }} AS rows_{{ loop.index }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
