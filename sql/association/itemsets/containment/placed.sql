-- The members of some sets. A set's group is its least item, and each item has a bit in each of its groups.
-- Reads: members (id, item). Takes: bits (in a word).
-- Returns: id, item, first_item, dense numbers for those two (item_rank, group_rank), word, flag.
SELECT id, item, first_item, item_rank, group_rank,
    CAST({{ d.div("place", bits) }} AS INTEGER) AS word, {{ d.bit("place % " ~ bits) }} AS flag
FROM (
    SELECT id, item, first_item,
        CAST(dense_rank() OVER (ORDER BY item) AS INTEGER) AS item_rank,
        CAST(dense_rank() OVER (ORDER BY first_item) AS INTEGER) AS group_rank,
        dense_rank() OVER (PARTITION BY first_item ORDER BY item) - 1 AS place
    FROM (SELECT id, item, min(item) OVER (PARTITION BY id) AS first_item FROM {{ members }} AS members) AS grouped
) AS ranked
