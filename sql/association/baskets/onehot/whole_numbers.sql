-- Whether a column's first cells are all different whole numbers. Zeros do not count, as a sparse source has none.
-- Reads: source. Takes: column.
-- Returns: how many cells were looked at, and how many different whole numbers they hold.
SELECT count(*), count(DISTINCT CASE WHEN number = floor(number) THEN number END)
FROM (
    SELECT number
    FROM (SELECT {{ d.to_number(column) }} AS number FROM {{ source }} WHERE {{ column }} IS NOT NULL) AS numbers
    WHERE number IS NULL OR number <> 0
    LIMIT 1000
) AS first_cells
