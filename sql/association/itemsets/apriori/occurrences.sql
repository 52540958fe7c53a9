-- Which itemsets of a level each basket holds.
-- Reads: contained, level.
-- Returns: basket, weight, parent, id.
SELECT contained.basket, contained.weight, itemset.parent, itemset.id
FROM {{ contained }} AS contained
JOIN {{ level }} AS itemset ON itemset.parent = contained.parent AND itemset.sibling = contained.sibling
