{% from "association/itemsets/_macros.sql" import joined_siblings %}
-- Estimates of the candidates of three items, by the count of their rarest pair.
-- Reads: l2. Takes: step (one parent in so many is looked at).
-- Returns: for each narrow range of that count: the lowest, the candidates, the sum of their parents' counts, and
-- the sum of the counts of all pairs.
SELECT min(rarest), count(*) * {{ step }}, CAST(sum(count) AS BIGINT) * {{ step }}, (SELECT CAST(sum(count) AS BIGINT) FROM {{ l2 }})
FROM (
    SELECT p.count, least(p.count, q.count, subset.count) AS rarest
    {{ joined_siblings("(SELECT * FROM " ~ l2 ~ " WHERE id % " ~ step ~ " = 0)", l2, l2) }}
) AS candidates
GROUP BY floor(8 * ln(rarest))
