-- How one tree did on records that it has not seen.
-- Reads: predictions (a SELECT), tree.
-- Returns: actual, prediction, count, and majority (what its root alone would have said).
SELECT tested.label AS actual, tested.prediction, root.prediction AS majority, count(*) AS count
FROM (
{{ predictions }}
) AS tested
CROSS JOIN (SELECT prediction FROM {{ tree }} WHERE depth = 0) AS root
GROUP BY tested.label, tested.prediction, root.prediction
