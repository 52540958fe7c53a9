-- The confident rule with the highest lift.
-- Reads: rules.
-- Returns: count, antecedent_count, consequent_count.
SELECT count, antecedent_count, consequent_count
FROM {{ rules }}
ORDER BY CAST(count AS {{ d.double }}) / (antecedent_count * consequent_count) DESC
LIMIT 1
