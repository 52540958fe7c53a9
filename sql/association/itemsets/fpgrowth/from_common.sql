-- The baskets of those items, as merged masks. The lists hold them ready, so no pair is visited.
-- Reads: lists, prefix_classes (association/itemsets/fpgrowth/common_classes). Takes: is_small.
-- Returns: prefix, mask, weight.
WITH lists AS {{ d.materialized if is_small }} (SELECT ids, common FROM {{ lists }} WHERE (common & (common - 1)) <> 0)
SELECT prefix, mask, count(*) AS weight
FROM (
    SELECT prefix_class.prefix, (entry.common & prefix_class.allowed) AS mask
    FROM (SELECT {{ d.unnest("ids") }} AS id, common FROM lists) AS entry
    JOIN {{ prefix_classes }} AS prefix_class ON prefix_class.prefix = entry.id
) AS projected
WHERE (mask & (mask - 1)) <> 0  -- at least two bits
GROUP BY prefix, mask
