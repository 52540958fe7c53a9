-- Rules with their lift over that of the expected counts. Rounding hides the order in which those were summed.
-- Reads: rules, expected.
-- Returns: the columns of rules, adjusted_lift.
SELECT rule.*, round(
    rule.count / whole.expected * (lefts.expected / rule.antecedent_count) * (rights.expected / rule.consequent_count) * 1000000
) / 1000000 AS adjusted_lift
FROM {{ rules }} AS rule
JOIN {{ expected }} AS lefts ON lefts.id = rule.antecedent
JOIN {{ expected }} AS rights ON rights.id = rule.consequent
JOIN {{ expected }} AS whole ON whole.id = rule.itemset
