-- This role's tables and views that may be scratch. A result is neither unlogged nor without its comment.
-- Reads: PostgreSQL's catalog. Takes: schema, lease (how the comment of a leased one begins).
-- Returns: name, is_view, is_leased.
SELECT relname, relkind = 'v',
    coalesce(description COLLATE "C" > {{ lease }} || CAST(now() AT TIME ZONE 'UTC' AS TEXT), false)
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
LEFT JOIN pg_description ON objoid = pg_class.oid AND classoid = 'pg_class'::regclass AND objsubid = 0
WHERE nspname = {{ schema }} AND starts_with(relname, 'sqlmine_') AND pg_has_role(relowner, 'USAGE')
    AND (relkind = 'v' OR relkind = 'r' AND relpersistence = 'u')
    AND (description IS NULL OR starts_with(description, {{ lease }}))
