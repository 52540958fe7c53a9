-- Rules with their lift over that of the expected counts. Rounding hides the order in which those were summed.
-- Reads: rules, expected.
-- Returns: the columns of rules, adjusted_lift.
SELECT rule.*, round(
    rule.count / whole.expected * (lhs.expected / rule.antecedent_count) * (rhs.expected / rule.consequent_count) * 1000000
) / 1000000 AS adjusted_lift
FROM {{ rules }} AS rule
JOIN {{ expected }} AS lhs ON lhs.id = rule.antecedent
JOIN {{ expected }} AS rhs ON rhs.id = rule.consequent
JOIN {{ expected }} AS whole ON whole.id = rule.itemset
