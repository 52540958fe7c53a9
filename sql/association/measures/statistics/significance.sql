{% from "association/measures/statistics/_macros.sql" import log_factorial %}
-- Rules with their p-values. The correction is Bonferroni's, in layers: rules of k items share
-- 1 / 2^(k - 1) of the risk, among every way to choose k frequent items and split them in two.
-- Reads: rules, tails (association/measures/statistics/fisher), itemsets, l1.
-- Returns: the columns of rules, log_p, log_p_adjusted.
{% set two = "CAST(2 AS " ~ d.double ~ ")" %}
WITH roots AS (
    SELECT parent AS root, count(*) AS items, CAST(count(*) OVER () AS {{ d.double }}) AS segments FROM {{ l1 }} GROUP BY parent
)
SELECT rule.*, tail.log_p,
    tail.log_p + (
        {{ log_factorial(d, "roots.items") }} - {{ log_factorial(d, "itemset.size") }} - {{ log_factorial(d, "roots.items - itemset.size") }}
        + ln((power({{ two }}, itemset.size - 1) - 1) * power({{ two }}, itemset.size - 1) * roots.segments)
    ) AS log_p_adjusted
FROM {{ rules }} AS rule
JOIN {{ tails }} AS tail USING (count, antecedent_count, consequent_count, baskets)
JOIN (SELECT id, size FROM {{ itemsets }}) AS itemset ON itemset.id = rule.itemset
JOIN roots ON roots.root = rule.root
