-- The frequent pairs that had a column of their own. DuckDB only.
-- Reads: bucket_counts (association/itemsets/pairs/hash_bucket_counts). Takes: buckets, first_common (an id).
-- Returns: the columns of association/itemsets/pairs/pair_counts.
SELECT low AS parent, bucket - {{ buckets }} + {{ first_common }} AS sibling, count, CAST(NULL AS BIGINT) AS item_bit
FROM {{ bucket_counts }}
WHERE bucket >= {{ buckets }}
