-- The ranges of the integers that pack a group and an item into one.
-- Reads: item_bits.
-- Returns: groups, items, and the words that a mask needs.
SELECT coalesce(max(group_rank), 1), coalesce(max(item_rank), 1), coalesce(max(word), 0) + 1 FROM {{ item_bits }}
