{% from "association/baskets/_macros.sql" import basket, from_entries, root %}
-- Each basket as a mask with a bit per item id. Equal baskets merge.
-- Reads: entries (of at most 63 items, or as many as the widest integer has bits if is_wide). Takes: is_wide.
-- Returns: prefix (the empty itemset), mask, weight.
{% set with_bits = "(SELECT *, " ~ (d.wide_bit if is_wide else d.bit)("id - 1") ~ " AS item_bit FROM " ~ entries.ids ~ " AS ids)" %}
SELECT prefix, mask, count(*) AS weight
FROM (
    SELECT {{ root(entries) }} AS prefix, bit_or(items.item_bit) AS mask
    {{ from_entries(d, dict(entries, ids=with_bits)) }}
    GROUP BY {{ basket(entries) }}
) AS baskets
GROUP BY prefix, mask
