-- The newest layout that any run has written.
-- Reads: history.
-- Returns: format_version.
SELECT coalesce(max(format_version), 0) FROM {{ history }}
