-- What depends on a table or view, or on its row type: views, indexes, policies, triggers and so on.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: a description, the column that it needs (if any), and if it is a view, its schema and name.
SELECT DISTINCT pg_describe_object(classid, objid, objsubid), attname, nspname, reader.relname
FROM pg_class AS own
JOIN pg_depend ON refobjid = ANY (ARRAY[own.oid, own.reltype])
    AND refclassid = ANY (CAST('{pg_class,pg_type}' AS regclass[])) AND deptype <> 'i'
LEFT JOIN pg_attribute ON attrelid = refobjid AND attnum = refobjsubid
LEFT JOIN pg_rewrite ON pg_rewrite.oid = objid AND classid = 'pg_rewrite'::regclass AND rulename = '_RETURN'
LEFT JOIN pg_class AS reader ON reader.oid = ev_class
LEFT JOIN pg_namespace ON pg_namespace.oid = reader.relnamespace
WHERE own.oid = to_regclass({{ table }}) AND ev_class IS DISTINCT FROM own.oid
ORDER BY 1, 2
