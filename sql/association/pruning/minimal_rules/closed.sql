{% from "association/rules/top_k/_macros.sql" import score %}
-- The closed itemsets, each with the score of a rule whose sides never occur without it, which none can pass.
-- Reads: generators. Takes: by.
-- Returns: root, baskets, closure, count, bound, position (in its segment, best first).
SELECT *, row_number() OVER (PARTITION BY root ORDER BY bound DESC NULLS LAST, count DESC, closure) AS position
FROM (
    SELECT root, baskets, closure, count, {{ score(d, by) }} AS bound
    FROM (SELECT DISTINCT root, baskets, closure, count, count AS antecedent_count, count AS consequent_count FROM {{ generators }}) AS closed
) AS bounded
