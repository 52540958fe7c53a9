-- The values of the target, numbered from 0 in ascending order.
-- Reads: records. Takes: is_text.
-- Returns: class, label, records (how many have it).
SELECT CAST(row_number() OVER (ORDER BY {{ d.collate_binary("label", is_text) }}) - 1 AS INTEGER) AS class, label, records
FROM (SELECT label, count(*) AS records FROM {{ records }} WHERE label IS NOT NULL GROUP BY label) AS labels
