{% from "conditional/_words.sql" import numbered %}
-- The baskets of each prefix, one item deeper than the lists: as merged masks, or as lists again.
-- Reads: lists, members. Takes: parents and siblings (how many members have), as_masks, rows (of lists), is_small,
-- part and parts.
-- Returns: prefix, mask, weight; or ids.
{% set stride = siblings if (parents + 1) * siblings < 2 ** 31 else "CAST(" ~ siblings ~ " AS BIGINT)" %}
WITH lists AS {{ d.spread if is_small }} (
    {{ numbered(d, lists, rows, part, parts) }}
),
parents AS {{ d.spread }} (SELECT DISTINCT parent, parent_rank FROM {{ members }}),
siblings AS (SELECT DISTINCT sibling, sibling_rank FROM {{ members }}),
firsts AS (
    -- One integer is much cheaper to group or join by than two.
    SELECT entry.place * {{ parents }} + parents.parent_rank - 1 AS owner,
        parents.parent_rank * {{ stride }} AS base, entry.ids
    FROM (SELECT place, {{ d.unnest("ids") }} AS id, {{ d.greater("ids") }} AS ids FROM lists) AS entry
    JOIN parents ON parents.parent = entry.id
),
projected AS (
    SELECT pair.owner, {{ "bit_or(member.flag) AS mask" if as_masks else d.collect_set("member.id") ~ " AS ids" }}
    FROM (SELECT owner, base, {{ d.unnest("ids") }} AS id FROM firsts) AS pair
    JOIN siblings ON siblings.sibling = pair.id
    JOIN (
        SELECT parent_rank * {{ stride }} + sibling_rank AS pair, id, flag FROM {{ members }}
    ) AS member ON member.pair = pair.base + siblings.sibling_rank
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
SELECT ids FROM projected WHERE {{ d.length("ids") }} > 1
{% endif %}
