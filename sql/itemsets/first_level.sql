-- L1, the frequent items.
-- Reads: counts, items. Takes: min_count.
-- Returns: a level, as itemsets/level describes it. The parent of each is 0, the empty itemset.
SELECT items.id, 0 AS parent, CAST(NULL AS INTEGER) AS sibling, items.id AS last_item, counts.count, counts.flag,
    items.code AS item_1
FROM {{ counts }} AS counts
JOIN {{ items }} AS items ON items.id = counts.id
WHERE counts.count >= {{ min_count }}
