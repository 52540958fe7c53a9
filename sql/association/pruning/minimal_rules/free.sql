{% from "association/_macros.sql" import union_all %}
-- The counted itemsets that are generators: each subset of one item less is a generator, and in more baskets.
-- Reads: counts, previous (a level with masks), l1. Takes: size.
-- Returns: the columns of counts.
{% set columns = "counts.parent, counts.sibling, counts.count, counts.item_bit, counts.mask, counts.closure, counts.is_canonical" %}
SELECT {{ columns }}
FROM (
    {{ union_all(counts) }}
) AS counts
JOIN (SELECT mask FROM {{ l1 }}) AS item ON (counts.mask & item.mask) <> 0
JOIN {{ previous }} AS subset ON subset.mask = counts.mask - item.mask
WHERE subset.count > counts.count
GROUP BY {{ columns }}
HAVING count(*) = {{ size }}
