-- How many rows there are.
-- Reads: rows.
-- Returns: count.
SELECT count(*) FROM {{ rows }} AS source
