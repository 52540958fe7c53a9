{% from "association/measures/_macros.sql" import is_confident %}
-- The confident rules with one item in the consequent, from which ap-genrules starts.
-- Reads: subsets, l1. Takes: min_confidence, limit (optional).
-- Returns: antecedent, consequent, itemset (ids; the last holds both), last_item (of the consequent),
-- the three counts, and the segment's root and baskets.
SELECT subsets.subset AS antecedent, l1.id AS consequent, subsets.id AS itemset, l1.id AS last_item,
    subsets.count, subsets.subset_count AS antecedent_count, l1.count AS consequent_count,
    l1.parent AS root, l1.baskets
FROM {{ subsets }} AS subsets
JOIN {{ l1 }} AS l1 ON l1.id = subsets.item
WHERE subsets.subset > 0 AND {{ is_confident("subsets.count", "subsets.subset_count", min_confidence) }}
{{ "LIMIT " ~ limit if limit }}
