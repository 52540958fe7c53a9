{% from "association/baskets/_macros.sql" import has_key, key %}
-- About how many baskets would hold two items by chance, if each were as common as the item of some rank.
-- Reads: rows, counts (association/baskets/item_counts). Takes: keys, rank.
-- Returns: that number.
SELECT CAST(floor(item.entries * sizes.meeting_chance * item.entries) AS BIGINT)
FROM (SELECT entries, row_number() OVER (ORDER BY entries DESC) AS position FROM {{ counts }}) AS item
CROSS JOIN (
    SELECT sum(size * (size - 1)) / (sum(size) * sum(size)) AS meeting_chance
    FROM (SELECT CAST(count(*) AS {{ d.double }}) AS size FROM {{ rows }} WHERE {{ has_key(keys) }} GROUP BY {{ key(keys) }}) AS baskets
) AS sizes
WHERE item.position = {{ rank }}
