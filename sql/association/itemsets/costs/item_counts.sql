-- How common the frequent items are.
-- Reads: l1.
-- Returns: for each narrow range of counts, the lowest count and the number of items.
SELECT min(count), count(*) FROM {{ l1 }} GROUP BY floor(8 * ln(count))
