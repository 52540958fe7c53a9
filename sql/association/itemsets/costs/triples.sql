{% from "association/itemsets/_macros.sql" import joined_siblings %}
-- What the work on the triples depends on.
-- Reads: l2. Takes: step (one pair in so many is looked at).
-- Returns: the estimated number of candidates, and the sum of the pairs' counts.
SELECT count(*) * {{ step }}, (SELECT CAST(sum(count) AS BIGINT) FROM {{ l2 }})
{{ joined_siblings("(SELECT * FROM " ~ l2 ~ " WHERE id % " ~ step ~ " = 0)", l2, l2) }}
