-- The rights that others have been given on a table or view.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: a GRANT statement for each.
SELECT format(
    'GRANT %s ON %s TO %s%s', privilege_type, {{ table }},
    CASE WHEN grantee = 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
    CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END
)
FROM pg_class, aclexplode(relacl)
WHERE oid = to_regclass({{ table }}) AND grantee <> relowner
