-- How many itemsets of a level are in all the baskets of their parent or of their sibling.
-- Reads: level, previous.
-- Returns: that number.
SELECT count(*)
FROM {{ level }} AS itemset
JOIN {{ previous }} AS parent ON parent.id = itemset.parent
JOIN {{ previous }} AS sibling ON sibling.id = itemset.sibling
WHERE itemset.count IN (parent.count, sibling.count)
