-- What one finished run was given and what it found.
-- Reads: history. Takes: run_id.
-- Returns: options, summary, family.
SELECT options, summary, family FROM {{ history }} WHERE run_id = {{ run_id }} AND outcome = 'done'
