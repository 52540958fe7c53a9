-- The table or view that a name means on this connection.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: schema, name, is_view. A foreign table counts as a view, since no snapshot covers it.
SELECT nspname, relname, relkind IN ('v', 'f')
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE pg_class.oid = to_regclass({{ table }}) AND relkind IN ('r', 'p', 'v', 'm', 'f')
