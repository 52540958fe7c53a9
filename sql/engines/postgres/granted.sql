-- Whether this role has some rights on some tables.
-- Reads: PostgreSQL's catalog. Takes: schema, names, rights.
-- Returns: name, whether it has them all.
SELECT relname, true{% for right in rights %} AND has_table_privilege(pg_class.oid, {{ right }}){% endfor %}

FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE nspname = {{ schema }} AND relname IN ({{ names | join(", ") }})
