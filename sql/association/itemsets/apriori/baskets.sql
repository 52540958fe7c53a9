-- The baskets, numbered. Equal ones are kept once, with a weight.
-- Reads: lists.
-- Returns: basket, weight, ids.
SELECT CAST({{ d.row_number }} AS INTEGER) AS basket, CAST(count(*) AS INTEGER) AS weight, ids
FROM (SELECT {{ d.array_sort("ids") }} AS ids FROM {{ lists }}) AS baskets
GROUP BY ids
