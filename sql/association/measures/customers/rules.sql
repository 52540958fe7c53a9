-- Rules with the number of their customers.
-- Reads: rules, counts.
-- Returns: the columns of rules, customers.
SELECT rule.*, coalesce(counts.customers, 0) AS customers
FROM {{ rules }} AS rule
LEFT JOIN {{ counts }} AS counts ON counts.id = rule.itemset
