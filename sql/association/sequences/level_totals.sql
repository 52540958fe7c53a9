-- How much a level holds.
-- Reads: level, l1.
-- Returns: its highest id; its occurrences; of the sequences that may grow, their counts and their occurrences; the
-- share of all purchases that are of its last items.
SELECT coalesce(max(id), 0)
{% for column in ("occurrences", "CASE WHEN may_grow THEN count END", "CASE WHEN may_grow THEN occurrences END") %}
    , CAST(coalesce(sum({{ column }}), 0) AS BIGINT)
{% endfor %}
    , (SELECT coalesce(sum(share), 0) FROM {{ l1 }} WHERE id IN (SELECT item FROM {{ level }}))
FROM {{ level }}
