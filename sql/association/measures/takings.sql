{% from "association/itemsets/containment/_macros.sql" import holds_set %}
-- What the items of each set took in the baskets that hold them all.
-- Reads: spent. Takes: search.
-- Returns: id, money.
SELECT sets.id, CAST(sum(masks.amount) AS {{ d.double }}) / 1000000 AS money
FROM {{ spent }} AS masks
JOIN (
    SELECT sets.*, member.item_rank FROM {{ search.placed }} AS member JOIN {{ search.sets }} AS sets ON sets.id = member.id
) AS sets ON sets.group_rank = masks.group_rank AND sets.item_rank = masks.item_rank
WHERE {{ holds_set(search) }}
GROUP BY sets.id
