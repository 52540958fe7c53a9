-- The items of the union of each large prefix class.
-- Reads: extensions, previous (the level of the prefixes), l1. Takes: size (of a prefix), min_members.
-- Returns: id (of the prefix), item.
{% set codes = [] %}
{% for position in range(1, size + 1) %}{{ codes.append("item_" ~ position) or "" }}{% endfor %}
WITH large AS (
    SELECT parent FROM {{ extensions }} WHERE NOT is_perfect GROUP BY parent HAVING count(*) >= {{ min_members }}
)
SELECT parent AS id, item FROM {{ extensions }} WHERE parent IN (SELECT parent FROM large)
UNION ALL
SELECT prefix.id, l1.id
FROM (SELECT id, {{ d.unnest(d.array(codes)) }} AS code FROM {{ previous }} WHERE id IN (SELECT parent FROM large)) AS prefix
JOIN {{ l1 }} AS l1 ON l1.item_1 = prefix.code
