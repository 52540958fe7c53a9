{% from "association/itemsets/containment/_macros.sql" import holds_set %}
-- The revenue of each set's items, in the baskets that hold them all. A set of one item has that item's id.
-- Reads: by_mask. Takes: search.
-- Returns: id, revenue.
SELECT id, CAST(sum(amount) AS {{ d.double }}) / 1000000 AS revenue
FROM (
    SELECT sets.id, masks.amount
    FROM {{ by_mask }} AS masks
    JOIN (
        SELECT sets.*, set_item.item_rank
        FROM {{ search.item_bits }} AS set_item
        JOIN {{ search.sets }} AS sets ON sets.id = set_item.id
        WHERE set_item.id <> set_item.item
    ) AS sets ON sets.group_rank = masks.group_rank AND sets.item_rank = masks.item_rank
    WHERE {{ holds_set(search) }}
    UNION ALL
    SELECT id, sum({{ d.summable("amount") }})
    FROM (SELECT {{ d.unnest_zipped("ids", "id", "amounts", "amount") }} FROM {{ search.lists }}) AS entries
    GROUP BY id
) AS amounts
GROUP BY id
