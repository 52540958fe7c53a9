-- The rules whose size-adjusted table is significant too, under the same correction as their own.
-- Reads: rules (with p-values), tables (association/measures/statistics/size_adjusted_tables), tails (of those).
-- Takes: log_alpha.
-- Returns: the columns of rules.
SELECT rule.*
FROM {{ rules }} AS rule
JOIN (
    SELECT antecedent, consequent, log_p
    FROM {{ tables }} AS adjusted
    JOIN {{ tails }} AS tail USING (count, antecedent_count, consequent_count, baskets)
) AS adjusted ON adjusted.antecedent = rule.antecedent AND adjusted.consequent = rule.consequent
WHERE adjusted.log_p + (rule.log_p_adjusted - rule.log_p) <= {{ log_alpha }}
