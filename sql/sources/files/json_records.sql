-- The records of a JSON Lines file, or the elements of a JSON array. DuckDB only.
-- Takes: path, gzipped, max_line_size, is_lines.
-- Returns: record.
SELECT json AS record
FROM read_json_objects(
    {{ path }}, format = '{{ "newline_delimited" if is_lines else "auto" }}', hive_partitioning = false,
    compression = '{{ "gzip" if gzipped else "uncompressed" }}', maximum_object_size = {{ max_line_size }}
)
