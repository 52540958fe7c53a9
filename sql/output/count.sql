-- How many rows there are.
-- Reads: table.
-- Returns: count.
SELECT count(*) FROM {{ table }} AS source
