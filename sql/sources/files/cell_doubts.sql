{% from "sources/files/_parsing.sql" import as_double, is_plain, present, spelled %}
{% from "sources/files/_macros.sql" import is_gap %}
-- What stands in the way of reading each cell of a column in the first of two ways. DuckDB only.
-- Reads: cells. Takes: column, missing, ways, is_date.
-- Returns: examples of a cell that the ways read differently, of such a cell with a comma, and of one that only
-- the second way reads; how many cells are not plain, and how many are not numbers.
WITH unusual AS (
    SELECT cell, count(*) AS copies
    FROM (SELECT {{ present(column, missing) }} AS cell FROM {{ cells }})
    WHERE NOT {{ is_plain("cell", is_date) }}{{ " OR contains(cell, '.')" if not is_date and ways[0].is_comma }}
    GROUP BY cell
),
read AS MATERIALIZED (
    SELECT cell, copies, {{ spelled("cell", ways[0]) }} AS one, {{ spelled("cell", ways[1]) }} AS other FROM unusual
)
SELECT
    min(cell) FILTER (one <> other),
    min(cell) FILTER (one <> other AND contains(cell, ',')),
    min(cell) FILTER (one IS NULL AND other IS NOT NULL),
    coalesce(sum(copies), 0),
    coalesce(sum(copies) FILTER (coalesce(one, other) IS NULL AND {{ as_double("cell") }} IS NULL AND NOT {{ is_gap("cell") }}), 0)
FROM read
