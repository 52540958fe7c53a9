{% from "association/baskets/_macros.sql" import key, has_key, counts_as_item %}
-- The baskets with more different items than --max-basket-size.
-- Reads: rows. Takes: keys, item_rule, limit.
-- Returns: basket_1, basket_2, ...
SELECT {{ key(keys) }}
FROM {{ rows }}
JOIN (
    SELECT {{ key(keys) }} FROM {{ rows }} GROUP BY {{ key(keys) }} HAVING count(*) > {{ limit }}
) AS long_baskets USING ({{ key(keys) }})
WHERE {{ counts_as_item(d, item_rule) }}
GROUP BY {{ key(keys) }}
HAVING count(DISTINCT item) > {{ limit }}
