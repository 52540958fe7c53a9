{% from "association/measures/_macros.sql" import is_confident %}
-- One round of ap-genrules: the confident rules with one more item in the consequent.
-- Moving an item from left to right can only
-- lower the confidence, so each grows from a confident rule; moving them in order finds each once.
-- Reads: rules, subsets, consequents (the level of the new size). Takes: min_confidence, limit (optional).
-- Returns: the columns of association/rules/generate/one_item_consequents.
SELECT smaller.subset AS antecedent, larger.id AS consequent, rule.itemset, larger.last_item,
    rule.count, smaller.subset_count AS antecedent_count, larger.count AS consequent_count, rule.root, rule.baskets
FROM {{ rules }} AS rule
JOIN {{ subsets }} AS smaller ON smaller.id = rule.antecedent AND smaller.item > rule.last_item
JOIN {{ consequents }} AS larger ON larger.parent = rule.consequent AND larger.last_item = smaller.item
WHERE smaller.subset > 0 AND {{ is_confident("rule.count", "smaller.subset_count", min_confidence) }}
{{ "LIMIT " ~ limit if limit }}
