-- The items that the product table lacks.
-- Reads: described.
-- Returns: how many, and one of them.
SELECT count(*), min(CAST(item AS {{ d.text }})) FROM {{ described }} WHERE NOT is_listed
