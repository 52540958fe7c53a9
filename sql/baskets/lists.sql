{% from "baskets/_words.sql" import key, has_key %}
-- Each basket as a list of item ids, without repeats.
-- Reads: rows, items. Takes: keys, part and parts.
-- Returns: ids.
SELECT {{ d.finish_set("ids") }} AS ids
FROM (
    SELECT {{ d.collect_set("items.id") }} AS ids
    FROM {{ rows }} AS entry
    JOIN {{ items }} AS items ON items.item = entry.item
    WHERE {{ has_key(keys) }}{{ " AND " ~ d.hash(key(keys)) ~ " % " ~ parts ~ " = " ~ part if parts > 1 }}
    GROUP BY {{ key(keys) }}
    {{ d.fence }}
) AS baskets
