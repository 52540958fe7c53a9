-- What the constraints need to know of each itemset.
-- Reads: subsets, l1, roles.
-- Returns: id, required (how many such items it holds), may_be_consequent, and first_outsider: the first of its
-- items, in the order of the search, that may not stand on the left.
SELECT subsets.id, count(CASE WHEN role.is_required THEN 1 END) AS required, bool_and(role.may_be_consequent) AS may_be_consequent,
    min(CASE WHEN NOT role.may_be_antecedent THEN subsets.item END) AS first_outsider
FROM {{ subsets }} AS subsets
JOIN {{ l1 }} AS l1 ON l1.id = subsets.item
JOIN {{ roles }} AS role ON role.code = l1.item_1
GROUP BY subsets.id
