-- The itemsets of a level that have a sibling to join with, and the bit of each in its parent's masks.
-- Those that were counted from lists have none yet. They get one, unless they are too many for a mask.
-- Reads: level. Takes: bits.
-- Returns: id, parent, sibling, flag, is_listed.
SELECT itemset.id, itemset.parent, itemset.sibling,
    coalesce(itemset.flag, CASE WHEN family.size <= {{ bits }} THEN {{ d.bit("itemset.id - family.first_id") }} END) AS flag,
    itemset.flag IS NULL AS is_listed
FROM {{ level }} AS itemset
JOIN (
    SELECT parent, min(id) AS first_id, count(*) AS size FROM {{ level }} GROUP BY parent HAVING count(*) > 1
) AS family ON family.parent = itemset.parent
