-- Each list as a mask with a bit per item id. Equal baskets merge.
-- Reads: lists, items (no more than a mask has bits). Takes: is_wide.
-- Returns: the columns of association/baskets/masks.
SELECT prefix, mask, count(*) AS weight
FROM (
    SELECT min(items.root) AS prefix, bit_or({{ (d.wide_bit if is_wide else d.bit)("items.id - 1") }}) AS mask
    FROM (SELECT basket, {{ d.unnest("ids") }} AS id FROM (SELECT {{ d.rowid }} AS basket, ids FROM {{ lists }}) AS numbered) AS entry
    JOIN {{ items }} AS items ON items.id = entry.id
    GROUP BY entry.basket
) AS baskets
GROUP BY prefix, mask
