{% from "baskets/_words.sql" import basket, from_entries, root %}
-- Each basket as a mask with a bit per item id. Equal baskets merge.
-- Reads: entries (of at most 63 items).
-- Returns: prefix (the empty itemset), mask, weight.
SELECT prefix, mask, count(*) AS weight
FROM (
    SELECT {{ root(entries) }} AS prefix, bit_or({{ d.bit("items.id - 1") }}) AS mask
    {{ from_entries(d, entries) }}
    GROUP BY {{ basket(entries) }}
) AS baskets
GROUP BY prefix, mask
