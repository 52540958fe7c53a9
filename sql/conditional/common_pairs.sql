-- The frequent pairs that had a column of their own.
-- Reads: folded (conditional/folded_pairs). Takes: buckets, first_common (an id).
-- Returns: the columns of conditional/pair_counts.
SELECT low AS parent, bucket - {{ buckets }} + {{ first_common }} AS sibling, count, CAST(NULL AS BIGINT) AS flag
FROM {{ folded }}
WHERE bucket >= {{ buckets }}
