-- The rules that are more confident than every more general rule.
-- Reads: rules.
-- Returns: their columns.
SELECT * FROM {{ rules }} WHERE NOT is_redundant
