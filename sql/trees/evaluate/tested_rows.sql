-- How many rows were predicted.
-- Reads: outcomes.
-- Returns: all rows, and those with a class.
SELECT CAST(sum(count) AS BIGINT), CAST(sum(CASE WHEN actual IS NOT NULL THEN count END) AS BIGINT) FROM {{ outcomes }}
