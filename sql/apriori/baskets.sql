-- The baskets, numbered. Equal ones are kept once, with a weight.
-- Reads: lists.
-- Returns: basket, weight, ids.
SELECT {{ d.row_number }} AS basket, count(*) AS weight, ids
FROM (SELECT {{ d.sorted("ids") }} AS ids FROM {{ lists }}) AS baskets
GROUP BY ids
