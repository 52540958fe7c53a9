-- Some columns of a CSV file as trimmed text; a blank or missing cell is NULL. DuckDB only.
-- Takes: path, gzipped, longest_line, delimiter, skipped (lines above the header), width, columns, missing.
-- Returns: the columns, under the header's names.
SELECT
{% for column in columns %}
    {% set cell = d.trimmed("cells.cell_" ~ column.place) %}
    {{ "CASE WHEN " ~ cell ~ " NOT IN (" ~ missing | join(", ") ~ ") THEN " ~ cell ~ " END" if missing else cell }} AS {{ column.name }}{{ "," if not loop.last }}
{% endfor %}
FROM read_csv(
    {{ path }},
    columns = { {% for place in range(1, width + 1) %}'cell_{{ place }}': 'VARCHAR'{{ ", " if not loop.last }}{% endfor %} },
    auto_detect = false, header = true, skip = {{ skipped }}, delim = {{ delimiter }},
    quote = '"', escape = '"', comment = '', hive_partitioning = false,
    compression = '{{ "gzip" if gzipped else "none" }}', max_line_size = {{ longest_line }}
) AS cells
