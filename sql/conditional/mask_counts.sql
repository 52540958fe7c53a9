-- The frequent candidates, counted from their parents' masks.
-- Reads: masks, candidates. Takes: min_count, most.
-- Returns: parent, sibling, count.
SELECT candidate.parent, candidate.sibling, CAST(sum(basket.weight) AS BIGINT) AS count
FROM {{ masks }} AS basket
JOIN {{ candidates }} AS candidate ON candidate.parent = basket.prefix
WHERE (basket.mask & candidate.flag) <> 0
GROUP BY candidate.parent, candidate.sibling
HAVING sum(basket.weight) >= {{ min_count }}
LIMIT {{ most }}
