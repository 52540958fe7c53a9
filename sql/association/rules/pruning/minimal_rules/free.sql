{% from "association/_macros.sql" import union_all %}
-- The counted itemsets that are generators: each subset of one item less is a generator, and in more baskets.
-- Reads: counts, previous (a level with masks), l1. Takes: size.
-- Returns: the columns of counts.
SELECT counts.parent, counts.sibling, counts.count, counts.item_bit, counts.closure
FROM (
    {{ union_all(counts) }}
) AS counts
JOIN {{ previous }} AS parent ON parent.id = counts.parent AND parent.count > counts.count
JOIN (SELECT mask FROM {{ l1 }}) AS item ON (parent.mask & item.mask) <> 0
JOIN {{ previous }} AS subset ON subset.mask = ((parent.mask - item.mask) | counts.item_bit)
WHERE subset.count > counts.count
GROUP BY counts.parent, counts.sibling, counts.count, counts.item_bit, counts.closure
HAVING count(*) = {{ size - 1 }}
