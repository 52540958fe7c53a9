-- As association/itemsets/fpgrowth/mask_counts, for stored candidates: their numbers let DuckDB count in an array.
-- Reads: masks, candidates. Takes: min_count.
-- Returns: the columns of association/itemsets/fpgrowth/mask_counts.
SELECT candidate.parent, candidate.sibling, frequent.count, candidate.flag
FROM {{ candidates }} AS candidate
JOIN (
    SELECT candidate.number, CAST(sum(basket.weight) AS BIGINT) AS count
    FROM {{ masks }} AS basket
    JOIN {{ candidates }} AS candidate ON candidate.parent = basket.prefix
    WHERE (basket.mask & candidate.flag) <> 0
    GROUP BY candidate.number
    HAVING sum(basket.weight) >= {{ min_count }}
) AS frequent ON frequent.number = candidate.number
