-- The sets to count in the baskets: each pair of alternatives, and all of a candidate where that is infrequent.
-- Reads: candidates, subsets.
-- Returns: id, item.
SELECT candidate.number AS id, subsets.item
FROM (SELECT * FROM {{ candidates }} WHERE overlap IS NULL) AS candidate
JOIN {{ subsets }} AS subsets ON subsets.id = candidate.itemset
UNION ALL
SELECT number, other_item FROM {{ candidates }} WHERE overlap IS NULL
UNION ALL
SELECT DISTINCT pair_number, last_item FROM {{ candidates }}
UNION ALL
SELECT DISTINCT pair_number, other_item FROM {{ candidates }}
