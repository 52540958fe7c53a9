-- The table or view that a name means on this connection.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: schema, name, is_view. A foreign or temporary table counts as a view, so that it is copied.
SELECT nspname, relname, relkind IN ('v', 'f') OR relpersistence = 't'
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE pg_class.oid = to_regclass({{ table }}) AND relkind IN ('r', 'p', 'v', 'm', 'f')
