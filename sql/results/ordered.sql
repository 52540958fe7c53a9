-- A result's rows, best first.
-- Reads: table. Takes: order (each a column, and whether it descends), limit (optional).
-- Returns: the table's columns.
SELECT * FROM {{ table }}
{% for column, descends in order %}{{ "ORDER BY" if loop.first else "," }} {{ column }}{{ " DESC" if descends }}{% endfor %}

{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
