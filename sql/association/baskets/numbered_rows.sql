-- A key for each row of a source whose rows are baskets.
-- Reads: source.
-- Returns: basket, and the source's columns.
SELECT {{ d.unique_id }} AS basket, source.*
FROM {{ source }} AS source
