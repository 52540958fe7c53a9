-- The ids that a row stands for: its item's, and its categories'.
-- Reads: taxonomy, items. Takes: is_segmented.
-- Returns: segment (if any), item (as the rows have it), root, id.
SELECT {{ "items.segment, " if is_segmented }}taxonomy.item, items.root, items.id
FROM {{ items }} AS items
JOIN {{ taxonomy }} AS taxonomy ON taxonomy.name = items.item
