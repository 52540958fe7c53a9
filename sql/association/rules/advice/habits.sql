{% from "association/_macros.sql" import union_all %}
{% from "association/rules/top_k/_macros.sql" import score %}
-- How many of the top rules come from a few customers, who have on average two or more of their baskets each.
-- Reads: rules (with customers). Takes: by, top, few.
-- Returns: how many top rules there are, and how many of them are such.
SELECT count(*), count(CASE WHEN customers BETWEEN 1 AND {{ few - 1 }} AND 2 * customers <= count THEN 1 END)
FROM (
    SELECT customers, count
    FROM (
    {{ union_all(rules) }}
    ) AS rule
    ORDER BY {{ score(d, by) }} DESC NULLS LAST, count DESC, customers
    LIMIT {{ top }}
) AS best
