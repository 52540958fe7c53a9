-- A level's own itemsets, to be counted once more.
-- Reads: level.
-- Returns: parent, sibling, count (0), item_bit (none).
SELECT parent, sibling, 0 AS count, CAST(NULL AS BIGINT) AS item_bit FROM {{ level }}
