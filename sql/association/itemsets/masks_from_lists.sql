{% from "association/baskets/_macros.sql" import item_bits %}
-- Each list as a mask with a bit per item id. Equal baskets merge.
-- Reads: lists, items. Takes: layout (of a mask of one word).
-- Returns: the columns of association/baskets/masks.
SELECT prefix, mask, count(*) AS weight
FROM (
    SELECT min(items.root) AS prefix, bit_or(items.item_bit) AS mask
    FROM (SELECT basket, {{ d.unnest("ids") }} AS id FROM (SELECT {{ d.rowid }} AS basket, ids FROM {{ lists }}) AS numbered) AS entry
    JOIN (SELECT id, root, {{ item_bits(d, layout, "id") }} FROM {{ items }}) AS items ON items.id = entry.id
    GROUP BY entry.basket
) AS baskets
GROUP BY prefix, mask
