-- The items whose frequent partners are all among the commonest, with the bits that their candidates need.
-- Reads: extensions, candidates.
-- Returns: prefix, allowed.
SELECT prefix, bit_or(parent_bit | candidate.item_bit) AS allowed
FROM {{ candidates }} AS candidate
JOIN (SELECT id FROM {{ extensions }} WHERE is_common) AS extension ON extension.id = candidate.parent
GROUP BY prefix
