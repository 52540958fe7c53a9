-- The views that read a table or view.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: schema, name.
SELECT DISTINCT nspname, relname
FROM pg_depend
JOIN pg_rewrite ON pg_rewrite.oid = objid AND classid = 'pg_rewrite'::regclass
JOIN pg_class ON pg_class.oid = ev_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE refobjid = to_regclass({{ table }}) AND ev_class <> refobjid
