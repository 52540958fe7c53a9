-- The ranges of the integers that pack members.
-- Reads: placed.
-- Returns: groups, items, and the words that a mask needs.
SELECT coalesce(max(group_rank), 1), coalesce(max(item_rank), 1), coalesce(max(word), 0) + 1 FROM {{ placed }}
