-- The rules that reach a minimum of one of their columns.
-- Reads: rules. Takes: column, minimum.
-- Returns: their columns.
SELECT * FROM {{ rules }} WHERE {{ column }} >= {{ minimum }}
