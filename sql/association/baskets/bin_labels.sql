-- The ranges of each numeric column.
-- Reads: bins (a table of association/baskets/bins for each column).
-- Returns: the column's position (from 0), label.
{% for table in bins %}
SELECT DISTINCT {{ loop.index0 }} AS position, label FROM {{ table }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
