{% from "association/itemsets/containment/_macros.sql" import mask, matches %}
-- How many different customers have a basket that holds each set.
-- Reads: masks (with customers). Takes: search.
-- Returns: id, customers; no row for a set with none.
SELECT id, count(*) AS customers
FROM (
    SELECT DISTINCT id, customer
    FROM {{ masks }} AS bought
    JOIN (
    {{ matches(search, masks) }}
    ) AS matches USING ({{ mask(search) }})
) AS buyers
GROUP BY id
