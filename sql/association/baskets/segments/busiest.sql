-- The segment with the most rows in some tables of itemsets or rules.
-- Reads: tables, singles (L1).
-- Returns: its root.
SELECT single.parent
FROM (
{% for table in tables %}
    SELECT last_item FROM {{ table }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS found
JOIN {{ singles }} AS single ON single.id = found.last_item
GROUP BY single.parent
ORDER BY count(*) DESC
LIMIT 1
