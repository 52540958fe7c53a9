{% from "association/_macros.sql" import union_all %}
-- The counted itemsets that reach the raised minimum of their segment, if it has one.
-- Reads: counts, previous, l1, minimums.
-- Returns: the columns of counts.
SELECT counts.*
FROM (
    {{ union_all(counts) }}
) AS counts
JOIN {{ previous }} AS parent ON parent.id = counts.parent
JOIN {{ l1 }} AS l1 ON l1.id = parent.last_item
LEFT JOIN {{ minimums }} AS minimums ON minimums.root = l1.parent
WHERE counts.count >= coalesce(minimums.count, 0)
