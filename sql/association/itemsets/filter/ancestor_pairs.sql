-- The pairs of which one is a category of the other.
-- Reads: ids (association/baskets/extended_ids).
-- Returns: low, high (ids).
SELECT DISTINCT p.id AS low, q.id AS high
FROM {{ ids }} AS p
JOIN {{ ids }} AS q ON q.item = p.item AND q.root = p.root AND p.id < q.id
