-- The items that some set holds.
-- Reads: items, set_items.
-- Returns: the columns of items.
SELECT * FROM {{ items }} WHERE id IN (SELECT item FROM {{ set_items }})
