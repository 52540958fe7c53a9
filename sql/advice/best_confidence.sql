-- The most confident rule of all. It has one item on the right.
-- Reads: subsets.
-- Returns: count, antecedent_count.
SELECT count, subset_count
FROM {{ subsets }}
WHERE subset <> 0
ORDER BY CAST(count AS {{ d.double }}) / subset_count DESC, count DESC
LIMIT 1
