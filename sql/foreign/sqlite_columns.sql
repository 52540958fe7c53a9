-- The columns of a table or view, the generated ones too.
-- Reads: SQLite's catalog. Takes: table (as text).
-- Returns: name, the declared type.
SELECT name, type FROM pragma_table_xinfo({{ table }}) WHERE hidden <> 1
