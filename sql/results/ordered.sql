-- A result's rows, best first.
-- Reads: table. Takes: order (each a column, and whether it descends), limit (optional).
-- Returns: the table's columns.
SELECT * FROM {{ table }}
ORDER BY {% for column, descends in order %}{{ column }}{{ " DESC" if descends }}{{ ", " if not loop.last }}{% endfor %}

{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
