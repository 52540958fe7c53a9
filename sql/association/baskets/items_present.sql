-- Which of some items occur at all.
-- Reads: rows. Takes: column, items.
-- Returns: item, as text.
SELECT DISTINCT CAST({{ column }} AS {{ d.text }})
FROM {{ rows }}
WHERE CAST({{ column }} AS {{ d.text }}) IN ({{ items | join(", ") }})
