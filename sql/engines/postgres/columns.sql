-- The columns of a table or view.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: name, type, is_list, the category and name of its base type or its elements', has_collation,
-- compared_as (a cast or COLLATE clause, if different spellings can be equal), and an extension type's schema.
WITH RECURSIVE unwrapped AS (
    SELECT attnum, atttypid AS type, false AS is_list FROM pg_attribute WHERE attrelid = to_regclass({{ table }})
    UNION ALL
    SELECT attnum, CASE WHEN typtype = 'd' THEN typbasetype ELSE typelem END, is_list OR typtype <> 'd'
    FROM unwrapped
    JOIN pg_type ON pg_type.oid = type
    WHERE typtype = 'd' OR typcategory = 'A'
)
SELECT attname, format_type(atttypid, atttypmod), is_list, base.typcategory, base.typname,
    coalesce(collname <> 'default', false),
    CASE
        WHEN base.typname = 'citext' THEN '::' || format_type(base.oid, NULL)
        WHEN NOT collisdeterministic THEN ' COLLATE ' || CAST(CAST(attcollation AS regcollation) AS TEXT)
    END,
    CASE WHEN base.typtype = 'b' THEN nullif(nspname, 'pg_catalog') END
FROM pg_attribute
JOIN unwrapped USING (attnum)
JOIN pg_type AS base ON base.oid = unwrapped.type AND base.typtype <> 'd' AND base.typcategory <> 'A'
JOIN pg_namespace ON pg_namespace.oid = base.typnamespace
LEFT JOIN pg_collation ON pg_collation.oid = attcollation
WHERE attrelid = to_regclass({{ table }}) AND attnum > 0 AND NOT attisdropped
ORDER BY attnum
