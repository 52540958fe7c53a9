{% from "association/itemsets/containment/_macros.sql" import mask, matches %}
-- How many different customers have a basket that holds each set.
-- Reads: masks (with customers). Takes: search.
-- Returns: id, customers; no row for a set with none.
SELECT CAST({{ d.div("buyer", 2 ** 31) }} AS INTEGER) AS id, count(*) AS customers
FROM (
    -- One integer is much cheaper to group by than two.
    SELECT DISTINCT CAST(id AS BIGINT) * {{ 2 ** 31 }} + customer AS buyer
    FROM {{ masks }} AS bought
    JOIN (
    {{ matches(search, masks) }}
    ) AS matches USING ({{ mask(search) }})
) AS buyers
GROUP BY 1
