-- How many itemsets there are of each size.
-- Reads: itemsets.
-- Returns: size, that number.
SELECT size, count(*) FROM {{ itemsets }} GROUP BY size
