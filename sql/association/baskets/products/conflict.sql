-- An item with two categories in one column.
-- Reads: properties. Takes: role, runner_up.
-- Returns: the item and the two; no row if there is none.
SELECT CAST(item AS {{ d.text }}), {{ role }}, {{ runner_up }} FROM {{ properties }} WHERE {{ runner_up }} IS NOT NULL ORDER BY 1 LIMIT 1
