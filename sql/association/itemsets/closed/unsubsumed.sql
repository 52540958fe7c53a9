{% from "association/_macros.sql" import union_all %}
{% from "association/baskets/_macros.sql" import signature_bit %}
-- Subsumption checking: the candidates that no other one holds; for closed sets, no other of the same count.
-- Reads: sets (association/itemsets/closed/sets for each level). Takes: is_maximal.
-- Returns: id, root, count, ids.
WITH candidates AS {{ d.materialized }} (
    SELECT id, root, count, first_item, ids, {{ d.cardinality("ids") }} AS size
    FROM (
    {{ union_all(sets) }}
    ) AS sets
    WHERE is_candidate
),
entries AS {{ d.materialized }} (SELECT id, count, first_item, size, {{ d.unnest("ids") }} AS item FROM candidates),
signatures AS {{ d.materialized }} (SELECT id, bit_or({{ signature_bit(d, "item") }}) AS signature FROM entries GROUP BY id),
-- A superset holds the first item. Unless it has every bit of the signature too, the lists need no look.
suspects AS (
    SELECT subset.id, superset.id AS superset
    FROM (SELECT entries.*, signature FROM entries JOIN signatures USING (id)) AS superset
    JOIN (SELECT id, count, first_item, size, signature FROM candidates JOIN signatures USING (id)) AS subset
        ON subset.first_item = superset.item{{ " AND subset.count = superset.count" if not is_maximal }}
    WHERE (subset.signature & superset.signature) = subset.signature AND subset.size < superset.size
)
SELECT id, root, count, ids
FROM candidates AS candidate
WHERE NOT EXISTS (
    SELECT 1
    FROM (
        SELECT suspects.id
        FROM suspects
        JOIN candidates AS subset ON subset.id = suspects.id
        JOIN candidates AS superset ON superset.id = suspects.superset
        WHERE {{ d.array_contains_all("superset.ids", "subset.ids") }}
    ) AS subsumed
    WHERE subsumed.id = candidate.id
)
