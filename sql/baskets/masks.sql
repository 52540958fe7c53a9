{% from "baskets/_words.sql" import key, has_key %}
-- Each basket as a mask with a bit per item id. Equal baskets merge.
-- Reads: rows, items (at most 63). Takes: keys.
-- Returns: prefix (0, the empty itemset), mask, weight.
SELECT 0 AS prefix, mask, count(*) AS weight
FROM (
    SELECT bit_or(items.flag) AS mask
    FROM {{ rows }} AS entry
    JOIN (SELECT item, {{ d.bit("id - 1") }} AS flag FROM {{ items }}) AS items ON items.item = entry.item
    WHERE {{ has_key(keys) }}
    GROUP BY {{ key(keys) }}
) AS baskets
GROUP BY mask
