{% from "association/baskets/_macros.sql" import has_key, key %}
-- How many baskets have a segment in only some of their rows.
-- Reads: rows. Takes: keys.
-- Returns: that count.
SELECT count(*)
FROM (
    SELECT 1 AS one FROM {{ rows }} WHERE {{ has_key(keys) }}
    GROUP BY {{ key(keys) }}
    HAVING count(segment) BETWEEN 1 AND count(*) - 1
) AS baskets
