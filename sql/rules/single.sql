{% from "rules/_words.sql" import is_confident %}
-- The confident rules with one item on the right.
-- Reads: subsets, singles (L1). Takes: min_confidence, most.
-- Returns: antecedent, consequent (itemset ids), last_item (of the consequent), and the three counts.
SELECT subsets.subset AS antecedent, single.id AS consequent, single.id AS last_item,
    subsets.count, subsets.subset_count AS antecedent_count, single.count AS consequent_count
FROM {{ subsets }} AS subsets
JOIN {{ singles }} AS single ON single.id = subsets.item
WHERE subsets.subset <> 0 AND {{ is_confident("subsets.count", "subsets.subset_count", min_confidence) }}
LIMIT {{ most }}
