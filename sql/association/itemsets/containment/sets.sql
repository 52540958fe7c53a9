{% from "association/itemsets/containment/_macros.sql" import collected %}
-- Each set as a mask.
-- Reads: item_bits. Takes: words.
-- Returns: id, group_rank, word_0, word_1, ...
SELECT id, group_rank, {{ collected(words) }}
FROM {{ item_bits }}
GROUP BY id, group_rank
