{% from "association/baskets/_macros.sql" import basket, from_entries, signature_bit %}
-- Each basket as a list of item ids, without repeats.
-- Reads: entries. Takes: first_common (one of the last 63 ids; optional), partition and partitions.
-- Returns: ids, signature (a bit for each id, which other ids share), common (its bits for the ids from first_common).
{% set item_bit = signature_bit(d, "id") %}
{% set with_bits = "(SELECT *, " ~ item_bit ~ " AS item_bit, CASE WHEN id >= " ~ (first_common or 0) ~ " THEN " ~ item_bit ~ " ELSE 0 END AS common FROM " ~ entries.ids ~ " AS ids)" %}
SELECT {{ d.finish_set("ids", "signature") }} AS ids, signature{{ ", common" if first_common }}
FROM (
    SELECT {{ d.collect_set("items.id") }} AS ids, bit_or(items.item_bit) AS signature{{ ", bit_or(items.common) AS common" if first_common }}
    {{ from_entries(d, dict(entries, ids=with_bits), partition, partitions) }}
    GROUP BY {{ basket(entries) }}
    {{ d.optimization_fence }}
) AS baskets
