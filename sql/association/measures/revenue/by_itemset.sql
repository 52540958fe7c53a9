{% from "association/itemsets/containment/_macros.sql" import holds_set %}
-- The revenue of each set's items, in the baskets that hold them all.
-- Reads: by_mask. Takes: search.
-- Returns: id, revenue.
SELECT sets.id, CAST(sum(masks.amount) AS {{ d.double }}) / 1000000 AS revenue
FROM {{ by_mask }} AS masks
JOIN (
    SELECT sets.*, set_item.item_rank FROM {{ search.item_bits }} AS set_item JOIN {{ search.sets }} AS sets ON sets.id = set_item.id
) AS sets ON sets.group_rank = masks.group_rank AND sets.item_rank = masks.item_rank
WHERE {{ holds_set(search) }}
GROUP BY sets.id
