-- The tables and views of a schema, or else of the search path.
-- Reads: PostgreSQL's catalog. Takes: schema (optional).
-- Returns: name.
SELECT CAST(table_name AS TEXT)
FROM information_schema.tables
WHERE {{ "table_schema = " ~ schema if schema else "table_schema = ANY(current_schemas(false))" }}
