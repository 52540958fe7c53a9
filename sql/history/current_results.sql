-- The last finished run of each result, newest first.
-- Reads: history.
-- Returns: name, family, summary.
SELECT name, family, summary
FROM (
    SELECT name, family, summary, finished_at,
        row_number() OVER (PARTITION BY lower(name), family ORDER BY finished_at DESC) AS age
    FROM {{ history }}
    WHERE outcome = 'done'
) AS finished
WHERE age = 1
ORDER BY finished_at DESC
