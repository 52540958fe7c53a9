-- How many lists there are of each length.
-- Reads: lists.
-- Returns: length, lists.
SELECT {{ d.cardinality("ids") }}, count(*) FROM {{ lists }} AS lists GROUP BY 1
