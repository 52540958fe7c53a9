-- The keys of all records: those of the first in its order, since that order breaks a tree's ties. DuckDB only.
-- Reads: records. Takes: limit.
-- Returns: key, is_list.
SELECT key, bool_or(kind = 'ARRAY')
FROM (
    SELECT unnest(keys) AS key, unnest(kinds) AS kind, generate_subscripts(keys, 1) AS position, first_row
    FROM (
        SELECT json_keys(record) AS keys, json_type(record, '$.*') AS kinds, min(rowid) AS first_row
        FROM {{ records }}
        GROUP BY 1, 2
    )
)
GROUP BY key
ORDER BY min((first_row, position))
LIMIT {{ limit }}
