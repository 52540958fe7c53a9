-- A small table, in a form that all threads read. DuckDB only.
-- Reads: table.
-- Returns: its columns.
SELECT * FROM {{ d.shared_scan(table) }}
