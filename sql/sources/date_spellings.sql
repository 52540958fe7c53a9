{% from "sources/_words.sql" import values_of %}
-- A value of a text column for each of the commonest ways in which its digits and letters are laid out.
-- DuckDB only.
-- Reads: cells. Takes: column, most.
-- Returns: example.
SELECT max(cell)
FROM ({{ values_of(cells, column) }})
WHERE length(cell) <= 40
GROUP BY regexp_replace(regexp_replace(regexp_replace(cell, '\d', '9', 'g'), '[A-Za-z]{4,}', 'long', 'g'), '\b[A-Za-z]{3}\b', 'abc', 'g')
ORDER BY sum(copies) DESC, 1
LIMIT {{ most }}
