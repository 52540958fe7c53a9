{% from "association/_macros.sql" import in_partition %}
{% from "association/itemsets/_macros.sql" import item_columns %}
{% from "association/itemsets/eclat/_macros.sql" import baskets_in, intersection %}
-- The frequent candidates, by intersecting bitmaps. A prefix's bitmap is made once. Each member of its class
-- intersects that with one more item's, and each of the member's candidates with yet another.
-- Reads: bitmaps, candidates, prefixes (their level; none for pairs). Takes: size (of a prefix), words, min_count,
-- is_small (the parents' bitmaps fit in memory), partition and partitions (of the parents).
-- Returns: parent, sibling, count, item_bit.
{% set every_bitmap = bitmaps if is_small else d.shared_scan(bitmaps) %}
{% set is_wanted = in_partition(d, "candidate.parent", partition, partitions) %}
WITH parents AS {{ d.inlined }} (SELECT DISTINCT prefix, parent AS id, parent_code AS code FROM {{ candidates }} AS candidate WHERE {{ is_wanted }}),
parent_bitmaps AS (
{% if prefixes %}
    {% set prefix_items = item_columns(size).split(", ") %}
    SELECT parent.id, prefix.base, {{ intersection(["prefix", "added"], words) }}
    FROM (
        SELECT prefix.id, item_1.base, {{ intersection(prefix_items, words) }}
        FROM {{ every_bitmap }} AS item_1
        JOIN (SELECT * FROM {{ prefixes }} WHERE id IN (SELECT prefix FROM parents)) AS prefix ON prefix.item_1 = item_1.code
    {% for item in prefix_items[1:] %}
        JOIN {{ bitmaps }} AS {{ item }} ON {{ item }}.slot = item_1.base + prefix.{{ item }}
    {% endfor %}
    ) AS prefix
    JOIN parents AS parent ON parent.prefix = prefix.id
    JOIN {{ bitmaps }} AS added ON added.slot = prefix.base + parent.code
{% else %}
    SELECT parent.id, bitmap.* FROM {{ every_bitmap }} AS bitmap JOIN parents AS parent ON parent.code = bitmap.code
{% endif %}
),
counts AS (
    SELECT candidate.number, CAST(sum({{ baskets_in(d, ["parent", "added"], words) }}) AS BIGINT) AS count
    FROM {{ d.shared_scan("parent_bitmaps") if is_small else "parent_bitmaps" }} AS parent
    JOIN {{ candidates }} AS candidate ON candidate.parent = parent.id
    JOIN {{ bitmaps }} AS added ON added.slot = parent.base + candidate.code
    GROUP BY candidate.number
)
SELECT parent, sibling, short_count + coalesce(counts.count, 0) AS count, item_bit
FROM {{ candidates }} AS candidate
LEFT JOIN counts ON counts.number = candidate.number
WHERE short_count + coalesce(counts.count, 0) >= {{ min_count }} AND {{ is_wanted }}
