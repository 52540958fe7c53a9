-- The sets of several items.
-- Reads: set_items.
-- Returns: id, item.
SELECT id, item FROM {{ set_items }} WHERE size > 1
