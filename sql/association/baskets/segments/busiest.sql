{% from "association/_macros.sql" import union_all %}
-- The segment with the most rows in some tables of itemsets or rules.
-- Reads: tables, l1.
-- Returns: its root.
SELECT l1.parent
FROM (
    {{ union_all(tables, "last_item") }}
) AS found
JOIN {{ l1 }} AS l1 ON l1.id = found.last_item
GROUP BY l1.parent
ORDER BY count(*) DESC
LIMIT 1
