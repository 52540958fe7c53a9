-- Some of the different values of a column.
-- Reads: source. Takes: column, limit.
-- Returns: each as text.
SELECT cell
FROM (SELECT DISTINCT CAST({{ column }} AS {{ d.text }}) AS cell FROM {{ source }} WHERE {{ column }} IS NOT NULL) AS cells
ORDER BY {{ d.collate_binary("cell", true) }}
LIMIT {{ limit }}
