-- The smallest tree whose mean AUC over the folds is close to the best, with the least smoothing that is.
-- Reads: aucs. Takes: tolerance.
-- Returns: min_gain, smoothing; no row if no fold has both classes.
WITH means AS (
    -- Rounded, since a sum of doubles depends on its order.
    SELECT min_gain, smoothing, round(avg(auc) * 1e9) AS auc FROM {{ aucs }} AS aucs GROUP BY min_gain, smoothing
)
SELECT min_gain, smoothing
FROM (SELECT *, max(auc) OVER () AS best FROM means) AS compared
WHERE auc >= best - {{ tolerance }} * 1e9
ORDER BY min_gain DESC, smoothing
LIMIT 1
