{% from "sources/files/_parsing.sql" import layout %}
{% from "sources/files/_macros.sql" import value_counts %}
-- A value of a text column for each of the commonest ways in which its digits and letters are laid out.
-- DuckDB only.
-- Reads: cells. Takes: column, limit.
-- Returns: example, layout.
SELECT max(cell), {{ layout("cell") }}
FROM ({{ value_counts(cells, column) }})
WHERE length(cell) <= 40
GROUP BY 2
ORDER BY sum(frequency) DESC, 1
LIMIT {{ limit }}
