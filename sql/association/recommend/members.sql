-- The items of each different antecedent.
-- Reads: offers, names.
-- Returns: id (its left_side), item (an id).
SELECT DISTINCT member.left_side AS id, names.id AS item
FROM (
    SELECT left_side, segment, {{ d.unnest("CAST(antecedent AS " ~ d.array_type(d.text) ~ ")") }} AS name FROM {{ offers }}
) AS member
JOIN {{ names }} AS names ON names.segment = member.segment AND names.name = member.name
