-- The rows of a Parquet file, with no columns taken from its folder's name. DuckDB only.
-- Takes: path.
-- Returns: the file's columns.
SELECT * FROM read_parquet({{ path }}, hive_partitioning = false)
