{% from "baskets/_words.sql" import basket, from_entries %}
{% from "conditional/_words.sql" import signature_bit %}
-- Each basket as a list of item ids, without repeats.
-- Reads: entries. Takes: part and parts.
-- Returns: ids, signature (a bit for each id, which other ids share).
SELECT {{ d.finish_set("ids", "signature") }} AS ids, signature
FROM (
    SELECT {{ d.collect_set("items.id") }} AS ids, bit_or({{ signature_bit(d, "items.id") }}) AS signature
    {{ from_entries(d, entries, part, parts) }}
    GROUP BY {{ basket(entries) }}
    {{ d.fence }}
) AS baskets
