{% from "association/baskets/_macros.sql" import numbered, signature_bit %}
-- The baskets of each prefix, one item deeper than the lists: as merged masks, or as lists again.
-- Reads: lists, class_members. Takes: parents and siblings (how many different ones class_members has), as_masks,
-- partition_rows, is_small, has_array_joins, partition and partitions.
-- Returns: prefix, mask, weight; or ids, signature.
{% set stride = siblings if (parents + 1) * siblings < 2 ** 31 else "CAST(" ~ siblings ~ " AS BIGINT)" %}
WITH lists AS {{ d.materialized if is_small }} (
    {{ numbered(d, lists, partition_rows, partition, partitions, "ids, signature") }}
),
parents AS {{ d.materialized }} (
    SELECT parent, parent_rank, bit_or(item_bit) AS wanted, bit_or(CASE WHEN siblings > 1 THEN item_bit ELSE 0 END) AS shared
    FROM (
        SELECT parent, parent_rank, {{ signature_bit(d, "sibling") }} AS item_bit, count(*) AS siblings FROM {{ class_members }} GROUP BY 1, 2, 3
    ) AS bits
    GROUP BY parent, parent_rank
),
siblings AS (SELECT DISTINCT sibling, sibling_rank FROM {{ class_members }}),
firsts AS (
    -- One integer is much cheaper to group or join by than two.
    SELECT entry.list_number * {{ parents }} + parents.parent_rank - 1 AS owner,
        parents.parent_rank * {{ stride }} AS base, parents.wanted,
        {{ d.greater_elements("entry.ids", "entry.nth") }} AS ids
    FROM (SELECT list_number, signature, {{ d.unnest("ids") }} AS id, {{ d.positions("ids") }} AS nth, ids FROM lists) AS entry
    JOIN parents ON parents.parent = entry.id
    -- A basket matters only if it has two of the parent's siblings, which the signatures often rule out.
    WHERE ((signature & wanted) & (((signature & wanted) - 1) | shared)) <> 0
),
projected AS (
    SELECT pair.owner, {{ "bit_or(member.item_bit) AS mask" if as_masks else d.collect_set("member.id") ~ " AS ids" }}
    FROM (SELECT owner, base, wanted, {{ d.unnest("ids") }} AS id FROM firsts) AS pair
    JOIN siblings ON siblings.sibling = pair.id
    JOIN (
        SELECT parent_rank * {{ stride }} + sibling_rank AS pair, id, item_bit FROM {{ class_members }}
    ) AS member ON member.pair = pair.base + siblings.sibling_rank
{% if not has_array_joins %}
    -- Much cheaper than a look into a hash table, and it rules most pairs out.
    WHERE {{ d.likely("(wanted & " ~ signature_bit(d, "pair.id") ~ ") <> 0") }}
{% endif %}
    GROUP BY pair.owner
)
{% if as_masks %}
SELECT parents.parent AS prefix, merged.mask, merged.weight
FROM (
    SELECT owner % {{ parents }} + 1 AS parent_rank, mask, count(*) AS weight
    FROM projected
    WHERE (mask & (mask - 1)) <> 0  -- at least two bits
    GROUP BY 1, 2
) AS merged
JOIN parents ON parents.parent_rank = merged.parent_rank
{% else %}
SELECT ids, CAST(-1 AS BIGINT) AS signature FROM projected WHERE {{ d.cardinality("ids") }} > 1
{% endif %}
