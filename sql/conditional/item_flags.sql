-- The bit that baskets/masks gave each frequent item.
-- Reads: level (L1).
-- Returns: the columns of conditional/extensions.
SELECT id, parent, sibling, {{ d.bit("id - 1") }} AS flag, false AS is_listed
FROM {{ level }}
