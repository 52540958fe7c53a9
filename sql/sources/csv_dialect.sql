-- How a sample of a CSV file is separated and quoted. DuckDB only.
-- Takes: path, delimiter (if it is known), longest_line.
-- Returns: delimiter, escape.
SELECT Delimiter, Escape
FROM sniff_csv(
    {{ path }}, {{ "delim = " ~ delimiter ~ "," if delimiter }}
    all_varchar = true, ignore_errors = true, comment = '', max_line_size = {{ longest_line }}
)
