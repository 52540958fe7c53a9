{% from "association/_macros.sql" import union_all %}
{% from "association/baskets/_macros.sql" import each_word, item_bits %}
-- Subsumption checking: the candidates that no other one holds; for closed sets, no other of the same count.
-- A superset holds the first item, and has every bit of the signature.
-- Reads: sets (association/itemsets/closed/sets for each level). Takes: is_maximal, layout (of a signature),
-- is_exact (no two items share a bit of it).
-- Returns: id, root, count, ids.
WITH candidates AS {{ d.materialized }} (
    SELECT id, root, count, first_item, ids, {{ d.cardinality("ids") }} AS size
    FROM (
    {{ union_all(sets) }}
    ) AS sets
    WHERE is_candidate
),
entries AS {{ d.materialized }} (SELECT id, count, size, {{ d.unnest("ids") }} AS item FROM candidates),
signatures AS {{ d.materialized }} (
    SELECT id, {{ each_word(layout, "bit_or(item_bit#) AS signature#") }}
    FROM (SELECT id, {{ item_bits(d, layout, "item") }} FROM entries) AS bits
    GROUP BY id
),
suspects AS (
    SELECT subset.id, superset.id AS superset
    FROM (SELECT * FROM entries JOIN signatures USING (id)) AS superset
    JOIN (SELECT count, first_item, size, signatures.* FROM candidates JOIN signatures ON signatures.id = candidates.id) AS subset
        ON subset.first_item = superset.item{{ " AND subset.count = superset.count" if not is_maximal }}
    WHERE {{ each_word(layout, "(subset.signature# & ~superset.signature#) = 0", " AND ") }} AND subset.size < superset.size
),
subsumed AS (
    SELECT DISTINCT suspects.id
    FROM suspects
{% if not is_exact %}
    JOIN candidates AS subset ON subset.id = suspects.id
    JOIN candidates AS superset ON superset.id = suspects.superset
    WHERE {{ d.array_contains_all("superset.ids", "subset.ids") }}
{% endif %}
)
SELECT candidate.id, root, count, ids
FROM candidates AS candidate
LEFT JOIN subsumed ON subsumed.id = candidate.id
WHERE subsumed.id IS NULL
