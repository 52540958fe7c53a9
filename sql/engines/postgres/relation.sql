-- What replacing a table or view must know of it.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: owner (quoted), is_ours, has_row_security, hides_rows (from this role), is_security_invoker, has_triggers,
-- is_customised (in a way that pg_depend does not list), lacks_replica_identity (though it is published).
SELECT relowner::regrole::text, pg_has_role(relowner, 'USAGE'), relrowsecurity, row_security_active(own.oid),
    EXISTS (SELECT FROM pg_options_to_table(reloptions) WHERE CASE WHEN option_name = 'security_invoker' THEN option_value::boolean END),
    relhastriggers,
    relrowsecurity
        OR relkind = 'r' AND (reloptions IS NOT NULL OR reltablespace <> 0)
        OR EXISTS (SELECT FROM pg_inherits WHERE inhrelid = own.oid)
        OR EXISTS (
            SELECT FROM pg_attribute
            WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped AND (attacl IS NOT NULL OR attnotnull)
        ),
    relkind = 'r' AND relreplident <> 'f'
        AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = own.oid AND (indisreplident OR indisprimary AND relreplident = 'd'))
        AND (
            EXISTS (SELECT FROM pg_publication WHERE puballtables)
            OR EXISTS (SELECT FROM pg_publication_namespace WHERE pnnspid = relnamespace)
            OR EXISTS (SELECT FROM pg_publication_rel WHERE prrelid = own.oid)
        )
FROM pg_class AS own
WHERE own.oid = to_regclass({{ table }})
