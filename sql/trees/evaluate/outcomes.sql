-- How one tree did on records that it has not seen.
-- Reads: predictions (a SELECT), tree. Takes: has_scores.
-- Returns: actual, prediction, majority (what its root alone would have said), score (if has_scores), count.
SELECT tested.label AS actual, tested.prediction, root.prediction AS majority{{ ", tested.score" if has_scores }}, count(*) AS count
FROM (
{{ predictions }}
) AS tested
CROSS JOIN (SELECT prediction FROM {{ tree }} WHERE depth = 0) AS root
GROUP BY tested.label, tested.prediction, root.prediction{{ ", tested.score" if has_scores }}
