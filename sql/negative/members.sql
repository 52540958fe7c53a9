-- The pairs to count in the baskets.
-- Reads: candidates.
-- Returns: id, item.
SELECT number AS id, last_item AS item FROM {{ candidates }}
UNION ALL
SELECT number, other_item FROM {{ candidates }}
