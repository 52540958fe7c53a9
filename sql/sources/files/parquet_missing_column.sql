-- A Parquet file that lacks one of some columns. DuckDB only.
-- Takes: paths, names.
-- Returns: at most one row: file, name.
SELECT file_name, wanted
FROM (
    SELECT file_name, list(lower(name)) AS names, unnest([{{ names | join(", ") }}]) AS wanted
    FROM parquet_schema([{{ paths | join(", ") }}])
    GROUP BY file_name
)
WHERE NOT list_contains(names, lower(wanted))
ORDER BY 1, 2
LIMIT 1
