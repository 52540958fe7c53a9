-- How many test rows have each score, with the positive class and with another.
-- Reads: outcomes. Takes: positive (the class as text).
-- Returns: score, positives, negatives.
{% set is_positive = "CAST(actual AS " ~ d.text ~ ") = " ~ positive %}
SELECT score, CAST(sum(CASE WHEN {{ is_positive }} THEN count ELSE 0 END) AS BIGINT) AS positives,
    CAST(sum(CASE WHEN {{ is_positive }} THEN 0 ELSE count END) AS BIGINT) AS negatives
FROM {{ outcomes }}
WHERE actual IS NOT NULL
GROUP BY score
