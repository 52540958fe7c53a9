-- The tables and views.
-- Reads: SQLite's catalog.
-- Returns: name.
SELECT name FROM sqlite_master WHERE type IN ('table', 'view')
