-- Some columns of a table.
-- Reads: table. Takes: columns.
-- Returns: those columns.
SELECT {{ columns | join(", ") }} FROM {{ table }}
