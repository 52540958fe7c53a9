-- The items of each different antecedent.
-- Reads: candidates, names.
-- Returns: id (its antecedent_id), item (an id).
SELECT DISTINCT entry.antecedent_id AS id, names.id AS item
FROM (
    SELECT antecedent_id, segment, {{ d.unnest("CAST(antecedent AS " ~ d.array_type(d.text) ~ ")") }} AS name FROM {{ candidates }}
) AS entry
JOIN {{ names }} AS names ON names.segment = entry.segment AND names.name = entry.name
