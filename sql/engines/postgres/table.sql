-- The first table or view of a name in some schemas.
-- Reads: PostgreSQL's catalog. Takes: name, schemas.
-- Returns: schema, is_view. Whatever cannot be locked, or may run its owner's SQL, counts as a view, so that it
-- is copied: a foreign or temporary table, a materialized view, and a table with policies or only column grants.
SELECT nspname,
    relkind IN ('v', 'f', 'm') OR relpersistence = 't' OR row_security_active(pg_class.oid)
        OR NOT has_table_privilege(pg_class.oid, 'SELECT')
        OR EXISTS (SELECT FROM pg_inherits JOIN pg_foreign_table ON ftrelid = inhrelid
            WHERE pg_class.oid IN (inhparent, pg_partition_root(inhrelid)))
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
JOIN unnest({{ d.array(schemas) }}) WITH ORDINALITY AS path (name, place) ON path.name = nspname
WHERE relname = CAST({{ name }} AS TEXT) AND relkind IN ('r', 'p', 'v', 'm', 'f')
ORDER BY place
LIMIT 1
