{% from "store/history/_macros.sql" import newest_first %}
-- Runs, newest first.
-- Reads: history. Takes: name (optional), only_failed, limit.
-- Returns: the columns of sqlmine_runs that `runs` shows, and how many runs there are without the limit.
{% set timestamp = d.timestamp_ntz %}
SELECT run_id, name, command, source, options,
    CAST(started_at AS {{ timestamp }}) AS started, CAST(finished_at AS {{ timestamp }}) AS finished,
    outcome, error, summary, family,
    count(*) OVER () AS runs
FROM {{ history }}
WHERE {{ "outcome <> 'done'" if only_failed else "true" }}
{% if name %}
    AND lower(name) = lower({{ name }})
{% endif %}
ORDER BY {{ newest_first }}
LIMIT {{ limit }}
