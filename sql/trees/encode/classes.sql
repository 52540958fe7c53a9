-- The values of the target, numbered from 0 in ascending order.
-- Reads: records. Takes: is_text.
-- Returns: class, label.
SELECT CAST(row_number() OVER (ORDER BY {{ d.collate_binary("label", is_text) }}) - 1 AS INTEGER) AS class, label
FROM (SELECT DISTINCT label FROM {{ records }} WHERE label IS NOT NULL) AS labels
