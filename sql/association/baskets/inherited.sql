-- The ids that a row stands for: its item's, and its categories'.
-- Reads: lineage, items. Takes: is_segmented.
-- Returns: segment (if any), item (as the rows have it), root, id.
SELECT {{ "items.segment, " if is_segmented }}lineage.item, items.root, items.id
FROM {{ items }} AS items
JOIN {{ lineage }} AS lineage ON lineage.name = items.item
