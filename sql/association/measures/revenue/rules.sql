-- Rules with their revenue, and what they might add: the missed baskets, times the mean spend on the consequent,
-- times the confidence beyond the consequent's support.
-- Reads: rules, revenue.
-- Returns: the columns of rules, value, missed_baskets, opportunity.
SELECT rule.*, whole.revenue AS value, rule.antecedent_count - rule.count AS missed_baskets,
    (rule.antecedent_count - rule.count) * rhs.revenue / rule.consequent_count
        * greatest(rule.count * rule.baskets - rule.antecedent_count * rule.consequent_count, 0)
        / (rule.antecedent_count * rule.baskets) AS opportunity
FROM {{ rules }} AS rule
JOIN {{ revenue }} AS whole ON whole.id = rule.itemset
JOIN {{ revenue }} AS rhs ON rhs.id = rule.consequent
