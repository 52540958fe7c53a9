-- The tables and views of one schema.
-- Reads: PostgreSQL's catalog. Takes: schema.
-- Returns: name, is_view, comment.
SELECT relname, relkind = 'v', coalesce(obj_description(pg_class.oid, 'pg_class'), '')
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE nspname = {{ schema }} AND relkind IN ('r', 'p', 'v', 'm', 'f')
ORDER BY relname
