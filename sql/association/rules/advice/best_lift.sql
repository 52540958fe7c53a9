{% from "association/measures/_formulas.sql" import lift %}
-- The confident rule with the highest lift.
-- Reads: rules.
-- Returns: lift, antecedent_count, consequent_count.
SELECT {{ lift(d) }} AS lift, antecedent_count, consequent_count
FROM {{ rules }} AS rules
ORDER BY lift DESC
LIMIT 1
