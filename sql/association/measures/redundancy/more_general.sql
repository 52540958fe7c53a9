{% from "association/measures/_formulas.sql" import confidence %}
-- For the rules over one level's itemsets, each rule with one item less on the left, confident or not.
-- Reads: rules, longer (this, for the level above; optional), subsets. Takes: first_id, next_id (of the level).
-- Returns: antecedent, itemset, and of the more general rule: shorter_antecedent, shorter_itemset, confidence.
SELECT rule.antecedent, rule.itemset, lhs.subset AS shorter_antecedent, whole.subset AS shorter_itemset,
    {{ confidence(d, "whole.subset_count", "lhs.subset_count") }} AS confidence
FROM (
    SELECT antecedent, itemset FROM {{ rules }} WHERE itemset >= {{ first_id }} AND itemset < {{ next_id }}
{% if longer %}
    UNION
    SELECT shorter_antecedent, shorter_itemset FROM {{ longer }}
{% endif %}
) AS rule
JOIN (SELECT * FROM {{ subsets }} WHERE id < {{ first_id }} AND subset > 0) AS lhs ON lhs.id = rule.antecedent
JOIN (SELECT * FROM {{ subsets }} WHERE id >= {{ first_id }} AND id < {{ next_id }}) AS whole
    ON whole.id = rule.itemset AND whole.item = lhs.item
