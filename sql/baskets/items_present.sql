-- Which of some items occur at all.
-- Reads: rows. Takes: items.
-- Returns: item, as text.
SELECT DISTINCT CAST(item AS {{ d.text }})
FROM {{ rows }}
WHERE CAST(item AS {{ d.text }}) IN ({{ items | join(", ") }})
