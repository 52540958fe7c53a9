-- The items of some sets. A set's group is its lowest id, and each item has a bit in each of its groups.
-- Reads: set_items (id, item). Takes: bits (in a word).
-- Returns: id, item, first_item, dense numbers for those two (item_rank, group_rank), word, item_bit.
SELECT id, item, first_item, item_rank, group_rank,
    CAST({{ d.div("position", bits) }} AS INTEGER) AS word, {{ d.bit("position % " ~ bits) }} AS item_bit
FROM (
    SELECT id, item, first_item,
        CAST(dense_rank() OVER (ORDER BY item) AS INTEGER) AS item_rank,
        CAST(dense_rank() OVER (ORDER BY first_item) AS INTEGER) AS group_rank,
        dense_rank() OVER (PARTITION BY first_item ORDER BY item) - 1 AS position
    FROM (SELECT id, item, min(item) OVER (PARTITION BY id) AS first_item FROM {{ set_items }} AS set_items) AS grouped
) AS ranked
