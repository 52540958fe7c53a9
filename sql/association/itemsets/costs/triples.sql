{% from "association/itemsets/_macros.sql" import joined_siblings %}
-- What the work on the triples depends on.
-- Reads: l2. Takes: step (one pair in so many is looked at).
-- Returns: estimates of the number of candidates and of the sum of their parents' counts; the sum of the pairs' counts.
SELECT count(*) * {{ step }}, CAST(coalesce(sum(p.count), 0) AS BIGINT) * {{ step }}, (SELECT CAST(sum(count) AS BIGINT) FROM {{ l2 }})
{{ joined_siblings("(SELECT * FROM " ~ l2 ~ " WHERE id % " ~ step ~ " = 0)", l2, l2) }}
