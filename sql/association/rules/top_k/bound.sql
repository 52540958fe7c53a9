{% from "association/rules/top_k/_macros.sql" import kth, may_reach_kth, score %}
-- The top-k bound: the rules from which one of the best k may yet grow. At best, a longer consequent never
-- occurs without the antecedent, and the shorter antecedent is no commoner. So the bound is the rule's score
-- with its count in the place of its consequent_count.
-- Reads: rules, best (so far). Takes: by, top.
-- Returns: the columns of association/rules/generate/one_item_consequents.
WITH at_best AS (
    SELECT antecedent, consequent, itemset, last_item, root, consequent_count AS actual_consequent_count,
        count, antecedent_count, count AS consequent_count, baskets
    FROM {{ rules }}
),
kth AS (
    {{ kth(d, best, by, top) }}
)
SELECT antecedent, consequent, itemset, last_item,
    rule.count, antecedent_count, actual_consequent_count AS consequent_count, rule.root, baskets
FROM (SELECT *, {{ score(d, by) }} AS bound FROM at_best) AS rule
LEFT JOIN kth ON kth.root = rule.root
WHERE {{ may_reach_kth("bound", "rule.count") }}
