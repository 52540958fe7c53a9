-- How many records there are.
-- Reads: records.
-- Returns: all records, labelled ones.
SELECT count(*), count(label) FROM {{ records }}
