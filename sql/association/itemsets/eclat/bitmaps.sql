-- For each frequent item, a bit per basket. A row is one block of baskets; empty blocks are left out.
-- Reads: lists, l1. Takes: words (in a block), bits (in a word).
-- Returns: code (of the item), block, word_0, word_1, ...
SELECT l1.item_1 AS code, entry.block
{%- for word in range(words) %},
    bit_or(CASE WHEN entry.word = {{ word }} THEN entry.item_bit ELSE 0 END) AS word_{{ word }}
{%- endfor %}

FROM (
    SELECT {{ d.div("basket", words * bits) }} AS block, {{ d.div("basket", bits) }} % {{ words }} AS word,
        {{ d.bit("basket % " ~ bits) }} AS item_bit, {{ d.unnest("ids") }} AS id
    FROM (SELECT {{ d.rowid }} AS basket, ids FROM {{ lists }}) AS baskets
) AS entry
JOIN {{ l1 }} AS l1 ON l1.id = entry.id
GROUP BY l1.item_1, entry.block
