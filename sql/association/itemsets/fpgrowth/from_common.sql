-- The baskets of those items, as merged masks. The lists hold them ready, so no pair is visited.
-- Reads: lists, families (association/itemsets/fpgrowth/common_families). Takes: is_small.
-- Returns: prefix, mask, weight.
WITH lists AS {{ d.materialized if is_small }} (SELECT ids, common FROM {{ lists }} WHERE (common & (common - 1)) <> 0)
SELECT prefix, mask, count(*) AS weight
FROM (
    SELECT family.prefix, (entry.common & family.allowed) AS mask
    FROM (SELECT {{ d.unnest("ids") }} AS id, common FROM lists) AS entry
    JOIN {{ families }} AS family ON family.prefix = entry.id
) AS projected
WHERE (mask & (mask - 1)) <> 0  -- at least two bits
GROUP BY prefix, mask
