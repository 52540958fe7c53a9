-- The candidates that enough baskets hold.
-- Reads: contained. Takes: min_count.
-- Returns: parent, sibling, count, item_bit (none).
SELECT parent, sibling, CAST(sum(weight) AS BIGINT) AS count, CAST(NULL AS BIGINT) AS item_bit
FROM {{ contained }}
GROUP BY parent, sibling
HAVING sum(weight) >= {{ min_count }}
