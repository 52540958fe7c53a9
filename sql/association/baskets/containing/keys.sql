{% from "association/baskets/_macros.sql" import key %}
-- The baskets that hold all of some items.
-- Reads: rows. Takes: keys, items (as text).
-- Returns: basket_1, basket_2, ...
SELECT {{ key(keys) }}
FROM {{ rows }}
WHERE CAST(item AS {{ d.text }}) IN ({{ items | join(", ") }})
GROUP BY {{ key(keys) }}
HAVING count(DISTINCT item) = {{ items | length }}
