-- The rules that are significant, or not redundant.
-- Reads: rules. Takes: log_alpha (none to test redundancy).
-- Returns: their columns.
SELECT * FROM {{ rules }} WHERE {{ "NOT is_redundant" if log_alpha is none else "log_p_adjusted <= " ~ log_alpha }}
