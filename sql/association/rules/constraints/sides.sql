-- What the constraints need to know of each itemset.
-- Reads: subsets, singles (L1), roles.
-- Returns: id, required (how many such items it holds), may_follow, and first_outsider: the first of its
-- items, in the order of the search, that may not stand on the left.
SELECT subsets.id, count(CASE WHEN role.is_required THEN 1 END) AS required, bool_and(role.may_follow) AS may_follow,
    min(CASE WHEN NOT role.may_lead THEN subsets.item END) AS first_outsider
FROM {{ subsets }} AS subsets
JOIN {{ singles }} AS single ON single.id = subsets.item
JOIN {{ roles }} AS role ON role.code = single.item_1
GROUP BY subsets.id
