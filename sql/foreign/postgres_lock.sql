-- Locks a table and all of its partitions against TRUNCATE. Unlike LOCK, it needs no grant on every column.
-- Reads: table.
-- Returns: no row.
SELECT 1 FROM {{ table }} LIMIT 0
