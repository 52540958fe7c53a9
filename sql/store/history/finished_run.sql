-- What one finished run was given and what it found.
-- Reads: history. Takes: run_id.
-- Returns: options, summary.
SELECT options, summary FROM {{ history }} WHERE run_id = {{ run_id }} AND outcome = 'done'
