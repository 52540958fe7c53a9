-- The schemas that could hold results.
-- Reads: DuckDB's catalog.
-- Returns: catalog, schema.
SELECT database_name, schema_name
FROM duckdb_schemas()
WHERE database_name <> 'system'
