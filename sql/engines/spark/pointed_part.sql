-- On Spark, one part of a result.
-- Reads: pointer. Takes: the part's name as text and as a column.
-- Returns: the part's columns.
SELECT {{ column }}.* FROM {{ pointer }} WHERE part = {{ text }}
