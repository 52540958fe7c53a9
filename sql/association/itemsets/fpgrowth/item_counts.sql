-- How many baskets hold each item, counted from masks.
-- Reads: masks, items.
-- Returns: id, count, item_bit (its bit).
SELECT items.id, CAST(sum(masks.weight) AS BIGINT) AS count, {{ d.bit("items.id - 1") }} AS item_bit
FROM {{ masks }} AS masks
JOIN {{ items }} AS items ON (masks.mask & {{ d.bit("items.id - 1") }}) <> 0
GROUP BY items.id
