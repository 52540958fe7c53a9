{% from "store/history/_macros.sql" import newest_first %}
-- The last finished run of each result that has not been dropped since, newest first.
-- Reads: history.
-- Returns: name, family, summary.
SELECT name, family, summary
FROM (
    SELECT name, family, command, summary, options, finished_at, run_id,
        row_number() OVER (PARTITION BY lower(name), family ORDER BY {{ newest_first }}) AS age
    FROM {{ history }}
    WHERE outcome = 'done'
) AS finished
WHERE age = 1 AND command <> 'drop'
ORDER BY {{ newest_first }}
