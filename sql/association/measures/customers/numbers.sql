-- An integer for each customer.
-- Reads: rows.
-- Returns: customer, number.
SELECT customer, CAST({{ d.row_number }} AS INTEGER) AS number
FROM (SELECT DISTINCT customer FROM {{ rows }} WHERE customer IS NOT NULL {{ d.optimization_fence }}) AS customers
WHERE {{ d.nullif_blank("CAST(customer AS " ~ d.text ~ ")") }} IS NOT NULL
