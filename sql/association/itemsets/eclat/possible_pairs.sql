{% from "association/_macros.sql" import union_all %}
{% from "association/itemsets/eclat/_macros.sql" import baskets_in %}
-- The pairs that the long baskets can still make frequent. A pair is in no more of those than its rarer item.
-- Reads: short_counts (of the pairs in the other baskets), bitmaps, l1. Takes: words, min_count.
-- Returns: parent, sibling, count (in the short baskets), item_bit (none).
WITH items AS {{ d.materialized }} (
    SELECT l1.id, l1.parent AS root, coalesce(in_long.count, 0) AS long_count
    FROM {{ l1 }} AS l1
    LEFT JOIN (
        SELECT code, CAST(sum({{ baskets_in(d, ["bitmap"], words) }}) AS BIGINT) AS count FROM {{ bitmaps }} AS bitmap GROUP BY code
    ) AS in_long ON in_long.code = l1.item_1
),
frequent_in_long AS (SELECT * FROM items WHERE long_count >= {{ min_count }})
SELECT parent, sibling, max(count) AS count, CAST(NULL AS BIGINT) AS item_bit
FROM (
    SELECT pair.parent, pair.sibling, pair.count
    FROM (
    {{ union_all(short_counts, "parent, sibling, count") }}
    ) AS pair
    JOIN items AS p ON p.id = pair.parent
    JOIN items AS q ON q.id = pair.sibling
    WHERE pair.count + least(p.long_count, q.long_count) >= {{ min_count }}
    UNION ALL
    SELECT p.id, q.id, 0 FROM frequent_in_long AS p JOIN frequent_in_long AS q ON q.root = p.root AND p.id < q.id
) AS pairs
GROUP BY parent, sibling
