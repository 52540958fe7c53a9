{% from "association/baskets/_macros.sql" import signature_bit %}
-- The itemsets of a level that have a sibling to join with, and the bit of each in its parent's masks.
-- Those that were counted from lists have none yet. They get one, unless they are too many for a mask.
-- A prefix class of only the commonest items takes the bits that the lists have for those.
-- Reads: level. Takes: bits, first_common (for L2; optional).
-- Returns: id, parent, sibling, item_bit, is_common, is_listed (it has to be picked out of the lists).
SELECT itemset.id, itemset.parent, itemset.sibling,
    CASE
        WHEN itemset.item_bit IS NOT NULL THEN itemset.item_bit
        WHEN prefix_class.is_common THEN {{ signature_bit(d, "itemset.sibling") }}
        WHEN prefix_class.size <= {{ bits }} THEN {{ d.bit("itemset.id - prefix_class.first_id") }}
    END AS item_bit,
    prefix_class.is_common,
    itemset.item_bit IS NULL AND NOT prefix_class.is_common AS is_listed
FROM {{ level }} AS itemset
JOIN (
    SELECT parent, min(id) AS first_id, count(*) AS size, {{ "min(sibling) >= " ~ first_common if first_common else "false" }} AS is_common
    FROM {{ level }}
    GROUP BY parent
    HAVING count(*) > 1
) AS prefix_class ON prefix_class.parent = itemset.parent
