-- The items that have one of some names, as their code or as their label.
-- Reads: details. Takes: names.
-- Returns: item (as text), label.
SELECT CAST(item AS {{ d.text }}), label
FROM {{ details }}
WHERE CAST(item AS {{ d.text }}) IN ({{ names | join(", ") }}) OR label IN ({{ names | join(", ") }})
ORDER BY 1
