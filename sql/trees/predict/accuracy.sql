{% from "trees/_cells.sql" import cell %}
-- How often a stored tree is right on rows whose class is known.
-- Reads: predictions (a SELECT), tree. Takes: actual, predicted and majority (cells, read in one way).
-- Returns: rows, those with a class, those predicted rightly, and those that its root alone would get right.
SELECT count(*), count(actual), count(CASE WHEN actual = predicted THEN 1 END), count(CASE WHEN actual = majority THEN 1 END)
FROM (
    SELECT {{ cell(d, actual) }} AS actual, {{ cell(d, predicted) }} AS predicted, {{ cell(d, majority) }} AS majority
    FROM (
{{ predictions }}
    ) AS tested
    CROSS JOIN (SELECT prediction AS root_prediction FROM {{ tree }} WHERE depth = 0) AS root
) AS outcomes
