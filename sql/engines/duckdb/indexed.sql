-- The tables of one schema that have an index, and so cannot be renamed.
-- Reads: DuckDB's catalog. Takes: catalog, schema.
-- Returns: name.
SELECT DISTINCT table_name
FROM duckdb_indexes()
WHERE database_name = {{ catalog }} AND schema_name = {{ schema }}
