-- How much a level holds.
-- Reads: level.
-- Returns: its highest id, its occurrences, and of the sequences that may grow, their counts and occurrences.
SELECT coalesce(max(id), 0)
{% for column in ("occurrences", "CASE WHEN may_grow THEN count END", "CASE WHEN may_grow THEN occurrences END") %}
    , CAST(coalesce(sum({{ column }}), 0) AS BIGINT)
{% endfor %}
FROM {{ level }}
