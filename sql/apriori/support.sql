-- The candidates that enough baskets hold.
-- Reads: contained. Takes: min_count, most.
-- Returns: parent, sibling, count.
SELECT parent, sibling, CAST(sum(weight) AS BIGINT) AS count
FROM {{ contained }}
GROUP BY parent, sibling
HAVING sum(weight) >= {{ min_count }}
LIMIT {{ most }}
