-- The schemas in which this role may create tables.
-- Reads: PostgreSQL's catalog.
-- Returns: name.
SELECT nspname
FROM pg_namespace
WHERE has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE')
    AND NOT starts_with(nspname, 'pg_') AND nspname <> 'information_schema'
ORDER BY nspname
