{% from "sources/files/_parsing.sql" import layout %}
{% from "sources/files/_macros.sql" import values_of %}
-- A value of a text column for each of the commonest ways in which its digits and letters are laid out.
-- DuckDB only.
-- Reads: cells. Takes: column, most.
-- Returns: example, layout.
SELECT max(cell), {{ layout("cell") }}
FROM ({{ values_of(cells, column) }})
WHERE length(cell) <= 40
GROUP BY 2
ORDER BY sum(copies) DESC, 1
LIMIT {{ most }}
