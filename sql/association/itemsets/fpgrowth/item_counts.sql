-- How many baskets hold each item, counted from masks.
-- Reads: masks, items. Takes: has_closures, is_wide (as the masks are).
-- Returns: id, count, item_bit (its bit), closure (if wanted).
SELECT items.id, CAST(sum(masks.weight) AS BIGINT) AS count, items.item_bit{{ ", bit_and(masks.mask) AS closure" if has_closures }}
FROM {{ masks }} AS masks
JOIN (SELECT id, {{ (d.wide_bit if is_wide else d.bit)("id - 1") }} AS item_bit FROM {{ items }}) AS items ON (masks.mask & items.item_bit) <> 0
GROUP BY items.id, items.item_bit
