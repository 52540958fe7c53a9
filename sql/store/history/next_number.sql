{% from "store/history/_macros.sql" import run_number %}
-- The number of the run that is about to be recorded.
-- Reads: history.
-- Returns: run_number.
SELECT coalesce(max({{ run_number }}), 0) + 1 FROM {{ history }}
