-- The rules whose affinity changed, and those that only follow a product whose own share changed. A rule with a
-- strong sign of a change of affinity is never put down to a product.
-- Reads: rule_counts, affinities (association/measures/statistics/affinity_change), products (NAME_diff_products).
-- Takes: is_segmented, log_cutoff.
-- Returns: id, log_p_affinity (NULL for the second kind).
SELECT id, min(log_p) AS log_p_affinity
FROM (
    SELECT id, log_p
    FROM {{ affinities }} AS affinity
    WHERE log_p <= greatest({{ log_cutoff }}, ln(0.001)) AND CASE WHEN rose THEN is_exact_2 ELSE is_exact_1 END
    UNION ALL
    SELECT held.id, NULL
    FROM (
        SELECT id, {{ "segment, " if is_segmented }}{{ d.unnest("CAST(antecedent || consequent AS " ~ d.array_type(d.text) ~ ")") }} AS item
        FROM {{ rule_counts }}
    ) AS held
    JOIN {{ products }} AS product ON product.item = held.item{{ " AND product.segment = CAST(held.segment AS " ~ d.text ~ ")" if is_segmented }}
) AS signs
GROUP BY id
HAVING coalesce(min(log_p) <= {{ log_cutoff }}, true)
