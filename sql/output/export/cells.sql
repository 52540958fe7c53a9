-- The rows that were set aside for a workbook. DuckDB only.
-- Reads: file.
-- Returns: its columns.
SELECT * FROM read_parquet({{ file }}, hive_partitioning = false)
