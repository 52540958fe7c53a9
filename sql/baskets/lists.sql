{% from "baskets/_words.sql" import basket, from_entries %}
-- Each basket as a list of item ids, without repeats.
-- Reads: entries. Takes: part and parts.
-- Returns: ids.
SELECT {{ d.finish_set("ids") }} AS ids
FROM (
    SELECT {{ d.collect_set("items.id") }} AS ids
    {{ from_entries(d, entries, part, parts) }}
    GROUP BY {{ basket(entries) }}
    {{ d.fence }}
) AS baskets
