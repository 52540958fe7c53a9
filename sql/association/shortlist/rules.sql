{% from "association/measures/_macros.sql" import is_confident %}
-- Each pair once, and each third item that most of a pair's baskets hold. A triple counts only if all three of its
-- pairs have passed.
-- Reads: rules (all with one item in the consequent), subsets. Takes: first_pair (an id), min_confidence (of a
-- third item).
-- Returns: the columns of rules.
SELECT rule.*
FROM {{ rules }} AS rule
JOIN (SELECT id, count(*) AS subsets FROM {{ subsets }} GROUP BY id) AS whole ON whole.id = rule.itemset
WHERE CASE
    WHEN antecedent < {{ first_pair }} THEN antecedent < consequent
    ELSE whole.subsets = 3 AND {{ is_confident("count", "antecedent_count", min_confidence) }}
END
