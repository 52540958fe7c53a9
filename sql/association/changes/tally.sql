-- How many rows changed in each way.
-- Reads: changes. Takes: column (that names the way).
-- Returns: that column, a count.
SELECT {{ column }}, count(*) FROM {{ changes }} GROUP BY {{ column }}
