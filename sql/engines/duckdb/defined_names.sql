-- The macros and types that users have defined.
-- Reads: DuckDB's catalog.
-- Returns: name.
SELECT lower(function_name) FROM duckdb_functions() WHERE NOT internal
UNION
SELECT lower(type_name) FROM duckdb_types() WHERE NOT internal
UNION
SELECT 'nextval' FROM duckdb_sequences()
