-- The itemsets of a level that have a sibling to join with, and the bit of each in its parent's masks.
-- A bit is inherited where the parent's baskets are masks already. Where they are still lists,
-- bits are dealt out afresh, or are NULL if the parent has too many extensions for one mask.
-- Reads: level, previous (the extensions of the level before; optional). Takes: bits.
-- Returns: id, parent, sibling, flag, is_listed.
{% set inherited = "above.flag" if previous else "CAST(NULL AS BIGINT)" %}
SELECT itemset.id, itemset.parent, itemset.sibling,
    coalesce({{ inherited }}, CASE WHEN family.size <= {{ bits }} THEN {{ d.bit("itemset.id - family.first_id") }} END) AS flag,
    {{ inherited }} IS NULL AS is_listed
FROM {{ level }} AS itemset
JOIN (
    SELECT parent, min(id) AS first_id, count(*) AS size FROM {{ level }} GROUP BY parent HAVING count(*) > 1
) AS family ON family.parent = itemset.parent
{% if previous %}
LEFT JOIN {{ previous }} AS above ON above.id = itemset.sibling
{% endif %}
