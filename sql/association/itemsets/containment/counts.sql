{% from "association/itemsets/containment/_macros.sql" import holds_set %}
-- How many baskets hold each set.
-- Reads: masks. Takes: search.
-- Returns: id, count; no row for a set that none holds.
SELECT sets.id, CAST(sum(masks.weight) AS BIGINT) AS count
FROM {{ masks }} AS masks
JOIN {{ search.sets }} AS sets ON sets.group_rank = masks.group_rank
WHERE {{ holds_set(search) }}
GROUP BY sets.id
