-- A table's columns.
-- Reads: table.
-- Returns: those, and no row.
SELECT * FROM {{ table }} WHERE 1 = 0
