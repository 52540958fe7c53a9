-- The rows of Parquet files, with their columns matched by name. DuckDB only.
-- Takes: paths, partitions (each a column's name, and its value for each file).
-- Returns: the files' columns, and the partitions.
SELECT *
{%- for name, values in partitions %},
    [{% for value in values %}{{ "NULL" if value is none else value }}, {% endfor %}][CAST(file_index AS BIGINT) + 1] AS {{ name }}
{%- endfor %}

FROM read_parquet([{{ paths | join(", ") }}], hive_partitioning = false, union_by_name = true)
