-- The segments that are too small to mine, largest first.
-- Reads: segments. Takes: limit.
-- Returns: the name of each.
SELECT CAST(segment AS {{ d.text }}) AS name
FROM {{ segments }}
WHERE NOT is_mined AND segment IS NOT NULL
ORDER BY baskets DESC, root DESC
LIMIT {{ limit }}
