-- The area under the ROC curve: how often a positive row scores above a negative one, a tie counting half.
-- Reads: scored (the keys, score, positives, negatives). Takes: keys (columns that tell rankings apart).
-- Returns: the keys, and auc, which is NULL without rows of both kinds.
{% set key = keys | join(", ") %}
SELECT {{ key ~ ", " if keys }}sum(positives * (negatives_up_to - negatives / 2)) / nullif(sum(positives) * sum(negatives), 0) AS auc
FROM (
    SELECT *, sum(negatives) OVER ({{ "PARTITION BY " ~ key if keys }} ORDER BY score ROWS UNBOUNDED PRECEDING) AS negatives_up_to
    FROM (
        SELECT {{ key ~ ", " if keys }}score, CAST(sum(positives) AS {{ d.double }}) AS positives, CAST(sum(negatives) AS {{ d.double }}) AS negatives
        FROM {{ scored }} AS scored
        GROUP BY {{ key ~ ", " if keys }}score
    ) AS tied
) AS ranked
{{ "GROUP BY " ~ key if keys }}
