{% from "association/_macros.sql" import in_partition, union_all %}
-- The conditional database of each candidate's parent: the baskets that hold it, cut down to the bits that
-- its candidates test. Equal rows merge, as they would share a path of an FP-tree.
-- Reads: masks (of the prefixes one item shorter), candidates. Takes: partition and partitions (of the parents).
-- Returns: prefix, mask, weight.
SELECT child.id AS prefix, (basket.mask & child.allowed) AS mask, CAST(sum(basket.weight) AS BIGINT) AS weight
FROM (
    {{ union_all(masks, "prefix, mask, weight") }}
) AS basket
JOIN (
    SELECT prefix, parent AS id, parent_bit AS item_bit, bit_or(item_bit) AS allowed
    FROM {{ candidates }} AS candidates
    WHERE {{ in_partition(d, "parent", partition, partitions) }}
    GROUP BY prefix, parent, parent_bit
) AS child ON child.prefix = basket.prefix
WHERE (basket.mask & child.item_bit) <> 0 AND (basket.mask & child.allowed) <> 0
GROUP BY 1, 2
