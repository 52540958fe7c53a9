-- The lines of a text file. DuckDB only.
-- Takes: path, gzipped, max_line_size.
-- Returns: line.
SELECT line
FROM read_csv(
    {{ path }},
    columns = {'line': 'VARCHAR'}, auto_detect = false, header = false, delim = chr(1),
    quote = '', escape = '', comment = '', hive_partitioning = false,
    compression = '{{ "gzip" if gzipped else "none" }}', max_line_size = {{ max_line_size }}
)
