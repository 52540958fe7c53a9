{% from "association/itemsets/_macros.sql" import counts_in_segments %}
-- The counted itemsets that reach the raised minimum of their segment, if it has one.
-- Reads: counts, previous, l1, minimums.
-- Returns: the columns of counts.
SELECT counts.*
{{ counts_in_segments(counts, previous, l1) }}
LEFT JOIN {{ minimums }} AS minimums ON minimums.root = l1.parent
WHERE counts.count >= coalesce(minimums.count, 0)
