-- An item with two categories in one column.
-- Reads: described. Takes: role, rival.
-- Returns: the item and the two; no row if there is none.
SELECT CAST(item AS {{ d.text }}), {{ role }}, {{ rival }} FROM {{ described }} WHERE {{ rival }} IS NOT NULL ORDER BY 1 LIMIT 1
