-- The shares that are compared for each rule, as 2x2 tables with the period of the larger share first.
-- A count that is only bounded stands at its bound, so it can show a smaller share but never a larger one.
-- A side of the rule is compared only if it was too rare for one period to hold it.
-- Reads: measured.
-- Returns: id, unlisted, measure, place (breaks ties), rose, differs, and the columns that statistics/fisher reads.
{% set shares = [
    ("confidence", "count", "antecedent_count"),
    ("support", "count", "baskets"),
    ("antecedent", "antecedent_count", "baskets"),
    ("consequent", "consequent_count", "baskets"),
] %}
WITH shares AS (
{% for measure, part, whole in shares %}
    SELECT id, unlisted, '{{ measure }}' AS measure, {{ loop.index }} AS place
    {% for period in (1, 2) %}
        , most_{{ part }}_{{ period }} AS part_{{ period }}, {{ whole }}_{{ period }} AS whole_{{ period }}
        , {{ part }}_{{ period }} IS NOT NULL AS is_exact_{{ period }}
    {% endfor %}
    FROM {{ measured }}
    {% if part != "count" %}
    WHERE {{ part }}_1 IS NULL OR {{ part }}_2 IS NULL
    {% endif %}
    {{ "UNION ALL" if not loop.last }}
{% endfor %}
),
directed AS (
    SELECT *, part_2 * whole_1 > part_1 * whole_2 AS rose
    FROM shares
    WHERE part_1 + part_2 + whole_1 + whole_2 IS NOT NULL
)
SELECT id, unlisted, measure, place, rose,
    part_2 * whole_1 <> part_1 * whole_2 AND CASE WHEN rose THEN is_exact_2 ELSE is_exact_1 END AS differs,
    CASE WHEN rose THEN part_2 ELSE part_1 END AS count,
    CASE WHEN rose THEN whole_2 ELSE whole_1 END AS antecedent_count,
    part_1 + part_2 AS consequent_count,
    whole_1 + whole_2 AS baskets
FROM directed
