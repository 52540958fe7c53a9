{% from "association/itemsets/_macros.sql" import item_columns %}
-- The items of the union of each large prefix class.
-- Reads: extensions, previous (the level of the prefixes), l1. Takes: size (of a prefix), min_members.
-- Returns: id (of the prefix), item.
WITH large AS (
    SELECT parent FROM {{ extensions }} WHERE NOT is_perfect GROUP BY parent HAVING count(*) >= {{ min_members }}
)
SELECT parent AS id, item FROM {{ extensions }} WHERE parent IN (SELECT parent FROM large)
UNION ALL
SELECT prefix.id, l1.id
FROM (SELECT id, {{ d.unnest(d.array([item_columns(size)])) }} AS code FROM {{ previous }} WHERE id IN (SELECT parent FROM large)) AS prefix
JOIN {{ l1 }} AS l1 ON l1.item_1 = prefix.code
