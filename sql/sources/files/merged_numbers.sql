-- Whether two different texts in a column are one number, as 1.1 and 1.10 are. DuckDB only.
-- Reads: cells. Takes: column.
-- Returns: that flag.
SELECT count(number) > count(DISTINCT number)
FROM (SELECT TRY_CAST(cell AS DOUBLE) AS number FROM (SELECT DISTINCT {{ column }} AS cell FROM {{ cells }}))
