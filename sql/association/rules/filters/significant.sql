-- The rules whose corrected p-value is at most --significant.
-- Reads: rules. Takes: log_alpha.
-- Returns: their columns.
SELECT * FROM {{ rules }} WHERE log_p_adjusted <= {{ log_alpha }}
