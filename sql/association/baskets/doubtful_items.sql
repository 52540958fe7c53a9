{% from "association/baskets/_macros.sql" import counts_as_item %}
-- Items that may be one item written in several ways, and items that may stand for a missing value.
-- Reads: counts. Takes: item_rule, missing (such texts), limit (how many groups of near-twins).
-- Returns: of a near-twin, its group's position (commonest first), how many groups there are, and the item; of a
-- missing value, 0, its rows and the item.
{% set text = "CAST(item AS " ~ d.text ~ ")" %}
WITH folded AS (
    SELECT {{ text }} AS item, entries, replace(trim(TRAILING ' .,;' FROM {{ d.lower_trim("item") }}), '  ', ' ') AS folded
    FROM {{ counts }}
    WHERE {{ counts_as_item(d, item_rule) }}
),
twins AS (
    SELECT folded, row_number() OVER (ORDER BY entries DESC, {{ d.collate_binary("folded", true) }}) AS position, count(*) OVER () AS group_count
    FROM (
        SELECT folded, sum(entries) AS entries
        FROM folded
        WHERE folded IN (SELECT folded FROM folded GROUP BY folded HAVING count(*) > 1)
        GROUP BY folded
        HAVING count(DISTINCT item) > 1
    ) AS groups_of_items
)
SELECT DISTINCT position, group_count, item
FROM folded
JOIN (SELECT * FROM twins WHERE position <= {{ limit }}) AS twins USING (folded)
UNION ALL
SELECT 0, CAST(sum(entries) AS BIGINT), item FROM folded WHERE item IN ({{ missing | join(", ") }}) GROUP BY item
