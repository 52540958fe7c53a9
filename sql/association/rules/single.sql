{% from "association/rules/_macros.sql" import is_confident %}
-- The confident rules with one item on the right.
-- Reads: subsets, singles (L1). Takes: min_confidence, most (optional).
-- Returns: antecedent, consequent, itemset (ids; the last holds both), last_item (of the consequent),
-- the three counts, and the segment's root and baskets.
SELECT subsets.subset AS antecedent, single.id AS consequent, subsets.id AS itemset, single.id AS last_item,
    subsets.count, subsets.subset_count AS antecedent_count, single.count AS consequent_count,
    single.parent AS root, single.baskets
FROM {{ subsets }} AS subsets
JOIN {{ singles }} AS single ON single.id = subsets.item
WHERE subsets.subset > 0 AND {{ is_confident("subsets.count", "subsets.subset_count", min_confidence) }}
{{ "LIMIT " ~ most if most }}
