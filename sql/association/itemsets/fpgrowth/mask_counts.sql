-- The frequent candidates, counted from their parents' masks.
-- Reads: masks, candidates. Takes: min_count.
-- Returns: parent, sibling, count, flag (the sibling's, which the new itemset inherits).
SELECT candidate.parent, candidate.sibling, CAST(sum(basket.weight) AS BIGINT) AS count, candidate.flag
FROM {{ masks }} AS basket
JOIN {{ candidates }} AS candidate ON candidate.parent = basket.prefix
WHERE (basket.mask & candidate.flag) <> 0
GROUP BY candidate.parent, candidate.sibling, candidate.flag
HAVING sum(basket.weight) >= {{ min_count }}
