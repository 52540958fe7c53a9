-- The tables and views of one schema.
-- Reads: DuckDB's catalog. Takes: catalog, schema.
-- Returns: catalog, schema, name, is_view, comment.
SELECT database_name, schema_name, name, is_view, coalesce(comment, '')
FROM (
    SELECT database_name, schema_name, table_name AS name, false AS is_view, comment FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, true, comment FROM duckdb_views()
) AS objects
WHERE lower(database_name) = lower({{ catalog }}) AND lower(schema_name) = lower({{ schema }})
ORDER BY name
