{% from "sources/files/_parsing.sql" import as_double, is_plain, unless_missing, in_plain_format %}
{% from "sources/files/_macros.sql" import is_missing_marker %}
-- The cells of a column that the first of two formats may misread. DuckDB only.
-- Reads: cells. Takes: column, missing, formats, is_date.
-- Returns: examples of a cell that the formats read differently, of such a cell with a comma, and of one that only
-- the second format reads; how many cells are not plain, and how many are not numbers.
WITH not_plain AS (
    SELECT cell, count(*) AS frequency
    FROM (SELECT {{ unless_missing(column, missing) }} AS cell FROM {{ cells }})
    WHERE NOT {{ is_plain("cell", is_date) }}{{ " OR contains(cell, '.')" if not is_date and formats[0].is_comma }}
    GROUP BY cell
),
read AS MATERIALIZED (
    SELECT cell, frequency, {{ in_plain_format("cell", formats[0]) }} AS one, {{ in_plain_format("cell", formats[1]) }} AS other FROM not_plain
)
SELECT
    min(cell) FILTER (one <> other),
    min(cell) FILTER (one <> other AND contains(cell, ',')),
    min(cell) FILTER (one IS NULL AND other IS NOT NULL),
    coalesce(sum(frequency), 0),
    coalesce(sum(frequency) FILTER (coalesce(one, other) IS NULL AND {{ as_double("cell") }} IS NULL AND NOT {{ is_missing_marker("cell") }}), 0)
FROM read
