-- The columns of a table or view.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: name, type, is_list, and the category and name of its base type, or its elements'.
SELECT attname, format_type(atttypid, atttypmod), own.typcategory = 'A', base.typcategory, base.typname
FROM pg_attribute
JOIN pg_type AS own ON own.oid = atttypid
JOIN pg_type AS base
    ON base.oid = CASE WHEN own.typcategory = 'A' AND own.typelem <> 0 THEN own.typelem ELSE coalesce(nullif(own.typbasetype, 0), own.oid) END
WHERE attrelid = to_regclass({{ table }}) AND attnum > 0 AND NOT attisdropped
ORDER BY attnum
