-- Rules with their revenue, and the most that they might add.
-- Reads: rules, revenue.
-- Returns: the columns of rules, value, missed_baskets, opportunity.
SELECT rule.*, whole.revenue AS value, rule.antecedent_count - rule.count AS missed_baskets,
    (rule.antecedent_count - rule.count) * rhs.revenue / rule.consequent_count AS opportunity
FROM {{ rules }} AS rule
JOIN {{ revenue }} AS whole ON whole.id = rule.itemset
JOIN {{ revenue }} AS rhs ON rhs.id = rule.consequent
