{% from "association/itemsets/fpgrowth/_macros.sql" import signature_bit %}
-- The itemsets of a level that have a sibling to join with, and the bit of each in its parent's masks.
-- Those that were counted from lists have none yet. They get one, unless they are too many for a mask.
-- A family of only the commonest items takes the bits that the lists have for those.
-- Reads: level. Takes: bits, first_common (for L2; optional).
-- Returns: id, parent, sibling, flag, is_common, is_listed (it has to be picked out of the lists).
SELECT itemset.id, itemset.parent, itemset.sibling,
    CASE
        WHEN itemset.flag IS NOT NULL THEN itemset.flag
        WHEN family.is_common THEN {{ signature_bit(d, "itemset.sibling") }}
        WHEN family.size <= {{ bits }} THEN {{ d.bit("itemset.id - family.first_id") }}
    END AS flag,
    family.is_common,
    itemset.flag IS NULL AND NOT family.is_common AS is_listed
FROM {{ level }} AS itemset
JOIN (
    SELECT parent, min(id) AS first_id, count(*) AS size, {{ "min(sibling) >= " ~ first_common if first_common else "false" }} AS is_common
    FROM {{ level }}
    GROUP BY parent
    HAVING count(*) > 1
) AS family ON family.parent = itemset.parent
