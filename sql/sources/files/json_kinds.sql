-- What kinds of JSON value the records are. DuckDB only.
-- Reads: records.
-- Returns: kind, example.
SELECT json_type(record), left(min(CAST(record AS VARCHAR)), 60) FROM {{ records }} GROUP BY 1 ORDER BY 1
