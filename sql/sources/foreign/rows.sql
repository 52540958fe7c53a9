-- The rows that were fetched from another database, in the types of its columns. DuckDB only.
-- Takes: file_groups (each a list of files with the same types), columns (each a name, its type, and whether
-- it may hold a value that the type lacks, such as MySQL's zero date or PostgreSQL's NaN).
-- Returns: those columns.
{% for files in file_groups or [none] %}
SELECT
    {% for name, type, may_be_missing in columns %}
    {{ "TRY_" if may_be_missing }}CAST({{ "#" ~ loop.index if files else "NULL" }} AS {{ type }}) AS {{ name }},
    {% endfor %}
{{ "FROM read_parquet([" ~ files | join(", ") ~ "], hive_partitioning = false)" if files else "LIMIT 0" }}
{{ "UNION ALL" if not loop.last }}
{% endfor %}
