-- The prefixes whose class has a frequent union. Nothing else that grows from them can be maximal.
-- Reads: counts (of the unions), previous, l1.
-- Returns: id, count.
SELECT counts.id, counts.count
FROM {{ counts }} AS counts
JOIN {{ previous }} AS prefix ON prefix.id = counts.id
JOIN {{ l1 }} AS l1 ON l1.id = prefix.last_item
WHERE counts.count >= l1.min_count
