-- An integer for each customer.
-- Reads: rows.
-- Returns: customer, number.
SELECT customer, CAST({{ d.row_number }} AS INTEGER) AS number
FROM (SELECT DISTINCT customer FROM {{ rows }} WHERE customer IS NOT NULL {{ d.fence }}) AS customers
WHERE {{ d.trimmed("CAST(customer AS " ~ d.text ~ ")") }} IS NOT NULL
