-- The confident rule with the highest lift.
-- Reads: rules.
-- Returns: count, antecedent_count, consequent_count, baskets.
SELECT count, antecedent_count, consequent_count, baskets
FROM {{ rules }} AS rules
ORDER BY CAST(count * baskets AS {{ d.double }}) / (antecedent_count * consequent_count) DESC
LIMIT 1
