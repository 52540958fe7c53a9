-- The frequent pairs that had a column of their own.
-- Reads: folded (association/itemsets/fpgrowth/hash_bucket_counts). Takes: buckets, first_common (an id).
-- Returns: the columns of association/itemsets/fpgrowth/pair_counts.
SELECT low AS parent, bucket - {{ buckets }} + {{ first_common }} AS sibling, count, CAST(NULL AS BIGINT) AS flag
FROM {{ folded }}
WHERE bucket >= {{ buckets }}
