-- The other roles that have rights on a table or view.
-- Reads: PostgreSQL's catalog. Takes: table and origins (as text).
-- Returns: role (quoted), whether default privileges give it this schema's tables, whether it may read all origins.
SELECT DISTINCT CASE WHEN given.grantee = 0 THEN 'PUBLIC' ELSE given.grantee::regrole::text END,
    given.grantee IN (
        SELECT usual.grantee FROM pg_default_acl, aclexplode(defaclacl) AS usual
        WHERE defaclobjtype = 'r' AND defaclnamespace IN (0, relnamespace)
    ),
    true{% for origin in origins %} AND has_table_privilege(given.grantee, to_regclass({{ origin }}), 'SELECT'){% endfor %}

FROM pg_class, aclexplode(relacl) AS given
WHERE oid = to_regclass({{ table }}) AND given.grantee <> relowner
