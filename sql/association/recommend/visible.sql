-- What is left of the baskets to recommend from.
-- Reads: hidden.
-- Returns: its columns.
SELECT * FROM {{ hidden }} WHERE NOT is_hidden
