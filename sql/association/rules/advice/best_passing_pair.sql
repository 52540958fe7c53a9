{% from "association/rules/advice/_macros.sql" import common_entries %}
{% from "association/baskets/_macros.sql" import key %}
-- The most frequent rule between two of the commonest items that is confident, and has the lift if one is asked.
-- Reads: rows, segments (optional). Takes: keys, item_rule, pairs_among (how many items), baskets,
-- min_confidence, min_lift (optional).
-- Returns: its count, or 0.
{% set segment = "segment, " if segments else "" %}
{{ common_entries(d, rows, keys, item_rule, segments, pairs_among) }},
singles AS (
    SELECT {{ segment }}place, CAST(count(*) AS {{ d.wide_integer }}) AS count FROM common GROUP BY {{ segment }}place
),
pairs AS (
    SELECT {{ segment }}p.place AS antecedent, q.place AS consequent, CAST(count(*) AS {{ d.wide_integer }}) AS count
    FROM common AS p
    JOIN common AS q USING ({{ segment }}{{ key(keys) }})
    WHERE p.place <> q.place
    GROUP BY {{ segment }}p.place, q.place
)
SELECT CAST(coalesce(max(pairs.count), 0) AS BIGINT)
FROM pairs
JOIN singles AS a ON a.place = pairs.antecedent{{ " AND a.segment = pairs.segment" if segments }}
JOIN singles AS c ON c.place = pairs.consequent{{ " AND c.segment = pairs.segment" if segments }}
{% if segments %}
JOIN {{ segments }} AS segments ON segments.segment = pairs.segment
{% endif %}
WHERE pairs.count * {{ min_confidence.denominator }} >= a.count * {{ min_confidence.numerator }}
{% if min_lift %}
    AND pairs.count * {{ "segments.baskets" if segments else baskets }} * {{ min_lift.denominator }} >= a.count * c.count * {{ min_lift.numerator }}
{% endif %}
