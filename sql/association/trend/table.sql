{% from "association/trend/_macros.sql" import measures %}
-- NAME_trend.
-- Reads: counts, rules. Takes: names (the columns that say which rule it is).
-- Returns: those columns, period, the counts, support, confidence, lift.
SELECT {{ names | join(", ") }}, period, {{ measures(d) }}
FROM {{ counts }} AS counts
JOIN {{ rules }} AS rule ON rule.id = counts.rule
