-- The built-in functions that a user's macro of the same name may hide.
-- Reads: DuckDB's catalog.
-- Returns: name.
SELECT system.main.lower(function_name)
FROM system.main.duckdb_functions()
GROUP BY 1
HAVING system.main.bool_or(internal) AND system.main.bool_or(NOT internal)
