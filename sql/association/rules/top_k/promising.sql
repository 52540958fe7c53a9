{% from "association/rules/top_k/_macros.sql" import score %}
-- The rules from which one of the best may yet grow. At best, a longer consequent never occurs without
-- the antecedent, and the shorter antecedent is no commoner.
-- Reads: rules, best (so far). Takes: by, top.
-- Returns: the columns of rules.
{% set bound = score(d, by, c="rule.count") %}
SELECT rule.*
FROM {{ rules }} AS rule
LEFT JOIN (
    SELECT * FROM (
        SELECT root, count, {{ score(d, by) }} AS score,
            row_number() OVER (PARTITION BY root ORDER BY {{ score(d, by) }} DESC NULLS LAST, count DESC) AS place
        FROM {{ best }} AS rule
    ) AS ranked
    WHERE place = {{ top }}
) AS worst ON worst.root = rule.root
WHERE coalesce(({{ bound }}) > worst.score OR (({{ bound }}) = worst.score AND rule.count >= worst.count), true)
