-- Rules with the number of their buyers.
-- Reads: rules, buyers.
-- Returns: the columns of rules, customers.
SELECT rule.*, coalesce(buyers.customers, 0) AS customers
FROM {{ rules }} AS rule
LEFT JOIN {{ buyers }} AS buyers ON buyers.id = rule.itemset
