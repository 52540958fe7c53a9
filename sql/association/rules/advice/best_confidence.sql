-- The most confident rule.
-- Reads: rules.
-- Returns: count, antecedent_count; no row if there is no rule.
SELECT count, antecedent_count
FROM {{ rules }} AS rules
ORDER BY CAST(count AS {{ d.double }}) / antecedent_count DESC, count DESC
LIMIT 1
