-- Rules with what they took, and the most that they might add.
-- Reads: rules, takings.
-- Returns: the columns of rules, value, missed_baskets, opportunity.
SELECT rule.*, whole.money AS value, rule.antecedent_count - rule.count AS missed_baskets,
    (rule.antecedent_count - rule.count) * rights.money / rule.consequent_count AS opportunity
FROM {{ rules }} AS rule
JOIN {{ takings }} AS whole ON whole.id = rule.itemset
JOIN {{ takings }} AS rights ON rights.id = rule.consequent
