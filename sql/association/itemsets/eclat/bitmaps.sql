-- For each frequent item, a bit per basket. A row is one block of baskets; empty blocks are left out.
-- Reads: lists, l1. Takes: words (in a block), bits (in a word), stride (more than any id or code).
-- Returns: code (of the item), base (of the block), slot (their sum), word_0, word_1, ...
{% set each_word = range(words) %}
WITH baskets AS (
    SELECT ids, {{ d.div("basket", words * bits) }} * {{ stride }} AS base
    {%- for word in each_word %},
        CASE WHEN word = {{ word }} THEN basket_bit ELSE 0 END AS word_{{ word }}
    {%- endfor %}

    FROM (
        SELECT ids, basket, {{ d.div("basket", bits) }} % {{ words }} AS word, {{ d.wide_bit("basket % " ~ bits) }} AS basket_bit
        FROM {{ d.shared_scan("(SELECT " ~ d.rowid ~ " AS basket, ids FROM " ~ lists ~ ")") }} AS numbered
    ) AS placed
),
bitmaps AS (
    -- One integer is much cheaper to group or join by than two.
    SELECT base + id AS cell{% for word in each_word %}, bit_or(word_{{ word }}) AS word_{{ word }}{% endfor %}

    FROM (SELECT base, {{ d.unnest("ids") }} AS id{% for word in each_word %}, word_{{ word }}{% endfor %} FROM baskets) AS entry
    GROUP BY 1
)
SELECT l1.item_1 AS code, cell - l1.id AS base, cell - l1.id + l1.item_1 AS slot{% for word in each_word %}, word_{{ word }}{% endfor %}

FROM bitmaps
JOIN {{ l1 }} AS l1 ON l1.id = cell % {{ stride }}
