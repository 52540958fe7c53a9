-- The baskets that hold an item.
-- Reads: lists. Takes: id.
-- Returns: ids.
SELECT ids FROM {{ lists }} WHERE {{ d.array_contains("ids", id) }}
