-- Runs, newest first.
-- Reads: history. Takes: name (optional), only_failed, limit.
-- Returns: the columns of sqlmine_runs that `runs` shows, and how many runs there are without the limit.
SELECT run_id, name, command, source, options, started_at, finished_at, outcome, error, summary, family,
    count(*) OVER () AS runs
FROM {{ history }}
WHERE {{ "outcome <> 'done'" if only_failed else "true" }}
{% if name %}
    AND lower(name) = lower({{ name }})
{% endif %}
ORDER BY started_at DESC, finished_at DESC
LIMIT {{ limit }}
