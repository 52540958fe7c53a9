{% from "association/measures/_formulas.sql" import confidence %}
-- The most confident rule.
-- Reads: rules.
-- Returns: confidence, count, antecedent_count; no row if there is no rule.
SELECT {{ confidence(d) }} AS confidence, count, antecedent_count
FROM {{ rules }} AS rules
ORDER BY confidence DESC, count DESC
LIMIT 1
