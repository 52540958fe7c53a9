-- The fields of each line of a file, however many it has. DuckDB only.
-- Takes: path, gzipped, max_line_size, delimiter, delimiter_pattern, spaced (tabs separate too).
-- Returns: fields.
WITH lines AS (
    SELECT {{ "replace(line, chr(9), ' ')" if spaced else "line" }} AS line
    FROM read_csv(
        {{ path }},
        columns = {'line': 'VARCHAR'}, auto_detect = false, header = false, delim = chr(1),
        quote = '', escape = '', comment = '', hive_partitioning = false,
        compression = '{{ "gzip" if gzipped else "none" }}', max_line_size = {{ max_line_size }}
    )
)
SELECT CASE
    WHEN contains(line, '"') THEN list_transform(
        regexp_extract_all(
            line, '"(?:[^"]|"")*"[^' || {{ delimiter_pattern }} || ']*|[^ ' || {{ delimiter_pattern }} || '][^' || {{ delimiter_pattern }} || ']*'
        ),
        lambda field: CASE
            WHEN NOT starts_with(field, '"') THEN field
            WHEN regexp_full_match(field, '"([^"]|"")*"\s*') THEN replace(rtrim(field)[2:-2], '""', '"')
            ELSE error('a quote is not closed at the end of its item, in the line ' || line[:80])
        END
    )
    ELSE string_split(line, {{ delimiter }})
END AS fields
FROM lines
