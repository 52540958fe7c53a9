-- The rows of a CSV file as text. DuckDB only.
-- Takes: path, gzipped, max_line_size, delimiter, quote, escape, skipped (lines), has_header, width.
-- Returns: cell_1, cell_2, ...
SELECT * FROM read_csv(
    {{ path }},
    columns = { {% for position in range(1, width + 1) %}'cell_{{ position }}': 'VARCHAR'{{ ", " if not loop.last }}{% endfor %} },
    auto_detect = false, header = {{ has_header }}, skip = {{ skipped }}, delim = {{ delimiter }},
    quote = {{ quote }}, escape = {{ escape }}, comment = '', hive_partitioning = false,
    -- DuckDB forgives a field too many if it is NULL, and would shift the cells of `1,nuts, salted,`.
    nullstr = chr(2),
    compression = '{{ "gzip" if gzipped else "none" }}', max_line_size = {{ max_line_size }},
    buffer_size = {{ 2 * max_line_size }}
)
