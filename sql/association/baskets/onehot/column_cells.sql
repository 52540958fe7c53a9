-- The cells of one one-hot column.
-- Reads: cells (name, cell). Takes: name.
-- Returns: cell.
SELECT cell FROM {{ cells }} WHERE name = {{ name }}
