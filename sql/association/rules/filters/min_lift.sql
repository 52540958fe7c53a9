{% from "association/measures/_macros.sql" import reaches_lift %}
-- The rules that reach --min-lift.
-- Reads: rules. Takes: min_lift.
-- Returns: their columns.
SELECT *
FROM {{ rules }}
WHERE {{ reaches_lift(d, "count", "antecedent_count", "consequent_count", "baskets", min_lift) }}
