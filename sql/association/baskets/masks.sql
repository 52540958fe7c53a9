{% from "association/baskets/_macros.sql" import basket, each_word, from_entries, item_bits, root %}
-- Each basket as a mask with a bit per item id. Equal baskets merge.
-- Reads: entries. Takes: layout (of a mask).
-- Returns: prefix (the empty itemset), mask, weight.
{% set with_bits = "(SELECT *, " ~ item_bits(d, layout, "id") ~ " FROM " ~ entries.ids ~ " AS ids)" %}
SELECT prefix, {{ each_word(layout, "mask#") }}, count(*) AS weight
FROM (
    SELECT {{ root(entries) }} AS prefix, {{ each_word(layout, "bit_or(items.item_bit#) AS mask#") }}
    {{ from_entries(d, dict(entries, ids=with_bits)) }}
    GROUP BY {{ basket(entries) }}
) AS baskets
GROUP BY prefix, {{ each_word(layout, "mask#") }}
