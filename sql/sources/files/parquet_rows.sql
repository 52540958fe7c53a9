-- The rows of Parquet files, with their columns matched by name. DuckDB only.
-- Takes: paths, partitions (each a column's name, and its value for each file), filled (the columns of --fill-down).
-- Returns: the files' columns, and the partitions.
SELECT *
{%- if filled %} REPLACE (
    {% for name in filled | unique %}
    last_value(CASE WHEN {{ d.nullif_blank("CAST(" ~ name ~ " AS VARCHAR)") }} IS NOT NULL THEN {{ name }} END IGNORE NULLS)
        OVER (PARTITION BY file_index ORDER BY file_row_number ROWS UNBOUNDED PRECEDING) AS {{ name }},
    {% endfor %}
)
{%- endif %}
{%- for name, values in partitions %},
    [{% for value in values %}{{ "NULL" if value is none else value }}, {% endfor %}][CAST(file_index AS BIGINT) + 1] AS {{ name }}
{%- endfor %}

FROM read_parquet([{{ paths | join(", ") }}], hive_partitioning = false, union_by_name = true)
{{ "ORDER BY file_index, file_row_number" if filled }}
