-- The items that the product table lacks.
-- Reads: properties.
-- Returns: how many, and one of them.
SELECT count(*), min(CAST(item AS {{ d.text }})) FROM {{ properties }} WHERE NOT is_listed
