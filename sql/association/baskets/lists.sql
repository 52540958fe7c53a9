{% from "association/baskets/_macros.sql" import basket, from_entries %}
{% from "association/itemsets/fpgrowth/_macros.sql" import signature_bit %}
-- Each basket as a list of item ids, without repeats.
-- Reads: entries. Takes: first_common (one of the last 63 ids; optional), partition and partitions.
-- Returns: ids, signature (a bit for each id, which other ids share), common (its bits for the ids from first_common).
{% set flag = signature_bit(d, "id") %}
{% set flagged = "(SELECT *, " ~ flag ~ " AS flag, CASE WHEN id >= " ~ (first_common or 0) ~ " THEN " ~ flag ~ " ELSE 0 END AS common FROM " ~ entries.ids ~ " AS ids)" %}
SELECT {{ d.finish_set("ids", "signature") }} AS ids, signature{{ ", common" if first_common }}
FROM (
    SELECT {{ d.collect_set("items.id") }} AS ids, bit_or(items.flag) AS signature{{ ", bit_or(items.common) AS common" if first_common }}
    {{ from_entries(d, dict(entries, ids=flagged), partition, partitions) }}
    GROUP BY {{ basket(entries) }}
    {{ d.optimization_fence }}
) AS baskets
