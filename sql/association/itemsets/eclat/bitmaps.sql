-- For each frequent item, a bit per basket. A row is one block of baskets; empty blocks are left out.
-- Reads: lists, singles (L1). Takes: words (in a block), bits (in a word).
-- Returns: code (of the item), block, word_0, word_1, ...
SELECT single.item_1 AS code, entry.block
{%- for word in range(words) %},
    bit_or(CASE WHEN entry.word = {{ word }} THEN entry.flag ELSE 0 END) AS word_{{ word }}
{%- endfor %}

FROM (
    SELECT {{ d.div("basket", words * bits) }} AS block, {{ d.div("basket", bits) }} % {{ words }} AS word,
        {{ d.bit("basket % " ~ bits) }} AS flag, {{ d.unnest("ids") }} AS id
    FROM (SELECT {{ d.rowid }} AS basket, ids FROM {{ lists }}) AS baskets
) AS entry
JOIN {{ singles }} AS single ON single.id = entry.id
GROUP BY single.item_1, entry.block
