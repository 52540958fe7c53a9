-- The pairs that have passed every test, as the counts of a level.
-- Reads: rules, l2.
-- Returns: parent, sibling, count, item_bit.
SELECT pair.parent, pair.sibling, pair.count, pair.item_bit
FROM {{ l2 }} AS pair
JOIN {{ rules }} AS rule ON rule.itemset = pair.id
