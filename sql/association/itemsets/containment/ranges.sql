-- The ranges of the integers that pack a group and an item into one.
-- Reads: item_bits.
-- Returns: groups, items, the words that a mask needs, and the size of the smallest set.
SELECT coalesce(max(group_rank), 1), coalesce(max(item_rank), 1), coalesce(max(word), 0) + 1,
    (SELECT coalesce(min(size), 1) FROM (SELECT count(*) AS size FROM {{ item_bits }} GROUP BY id) AS sets)
FROM {{ item_bits }}
