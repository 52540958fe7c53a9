-- NAME_itemsets, where the metrics hold the same rows.
-- Reads: metrics.
-- Returns: items, size, count, support.
SELECT items, size, count, support FROM {{ metrics }}
