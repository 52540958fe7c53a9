-- The counts of a rule, and those with its consequent negated.
-- Reads: counts.
-- Returns: their columns.
SELECT count, antecedent_count, consequent_count, baskets FROM {{ counts }}
UNION ALL
SELECT antecedent_count - count, antecedent_count, baskets - consequent_count, baskets FROM {{ counts }}
