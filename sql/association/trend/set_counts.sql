{% from "association/itemsets/containment/_macros.sql" import holds_set %}
-- How many baskets of each stratum hold each set.
-- Reads: lists, set_items, masks. Takes: search (for the sets of several items).
-- Returns: id, stratum, count; no row where none does.
SELECT sets.id, masks.stratum, CAST(sum(masks.weight) AS BIGINT) AS count
FROM {{ masks }} AS masks
JOIN {{ search.sets }} AS sets ON sets.group_rank = masks.group_rank
WHERE {{ holds_set(search) }}
GROUP BY sets.id, masks.stratum
UNION ALL
SELECT sets.id, held.stratum, held.count
FROM (
    SELECT item, stratum, count(*) AS count
    FROM (SELECT stratum, {{ d.unnest("ids") }} AS item FROM {{ lists }}) AS entry
    GROUP BY item, stratum
) AS held
JOIN (SELECT id, item FROM {{ set_items }} WHERE size = 1) AS sets ON sets.item = held.item
