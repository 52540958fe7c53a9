{% from "association/measures/_macros.sql" import is_confident, reaches_lift %}
{% from "association/rules/advice/_macros.sql" import common_entries %}
{% from "association/baskets/_macros.sql" import key %}
-- The most frequent rule between two of the commonest items that is confident, and has the lift if one is asked.
-- Reads: rows, segments (optional). Takes: keys, item_rule, pairs_among (how many items), baskets,
-- min_confidence, min_lift (optional).
-- Returns: its count, or 0.
{% set segment = "segment, " if segments else "" %}
{{ common_entries(d, rows, keys, item_rule, segments, pairs_among) }},
item_counts AS (
    SELECT {{ segment }}position, CAST(count(*) AS {{ d.wide_integer }}) AS count FROM common GROUP BY {{ segment }}position
),
pairs AS (
    SELECT {{ segment }}p.position AS antecedent, q.position AS consequent, CAST(count(*) AS {{ d.wide_integer }}) AS count
    FROM common AS p
    JOIN common AS q USING ({{ segment }}{{ key(keys) }})
    WHERE p.position <> q.position
    GROUP BY {{ segment }}p.position, q.position
)
SELECT CAST(coalesce(max(pairs.count), 0) AS BIGINT)
FROM pairs
JOIN item_counts AS a ON a.position = pairs.antecedent{{ " AND a.segment = pairs.segment" if segments }}
JOIN item_counts AS c ON c.position = pairs.consequent{{ " AND c.segment = pairs.segment" if segments }}
{% if segments %}
JOIN {{ segments }} AS segments ON segments.segment = pairs.segment
{% endif %}
WHERE {{ is_confident("pairs.count", "a.count", min_confidence) }}
{% if min_lift %}
    AND {{ reaches_lift(d, "pairs.count", "a.count", "c.count", "segments.baskets" if segments else baskets, min_lift) }}
{% endif %}
