-- Which itemsets of L1 each basket holds.
-- Reads: baskets, level.
-- Returns: basket, weight, parent, id.
SELECT entry.basket, entry.weight, itemset.parent, itemset.id
FROM (SELECT basket, weight, {{ d.unnest("ids") }} AS id FROM {{ baskets }}) AS entry
JOIN {{ level }} AS itemset ON itemset.id = entry.id
