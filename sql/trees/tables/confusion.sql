-- NAME_confusion: the confusion matrix, over all folds.
-- Reads: outcomes.
-- Returns: actual, prediction, count.
SELECT actual, prediction, CAST(sum(count) AS BIGINT) AS count
FROM {{ outcomes }}
GROUP BY actual, prediction
