-- How many rules changed in each way.
-- Reads: changes.
-- Returns: change, rules.
SELECT change, count(*) AS rules FROM {{ changes }} GROUP BY change
