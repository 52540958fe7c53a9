{% from "association/diff/_macros.sql" import contingency_tables %}
-- The shares that are compared for each rule, as 2x2 tables with the period of the larger share first.
-- A side of the rule is compared only if it was too rare for one period to hold it.
-- Reads: rule_counts.
-- Returns: id, unlisted, measure, position (breaks ties), rose, differs, explains (such a change would say why
-- one period does not list the rule), and the columns that association/measures/statistics/fisher reads.
{% set shares = [
    ("confidence", "count", "antecedent_count"),
    ("support", "count", "baskets"),
    ("antecedent", "antecedent_count", "baskets"),
    ("consequent", "consequent_count", "baskets"),
] %}
WITH shares AS (
{% for measure, hits, trials in shares %}
    SELECT id, unlisted, '{{ measure }}' AS measure, {{ loop.index }} AS position
    {% for period in (1, 2) %}
        , max_{{ hits }}_{{ period }} AS hits_{{ period }}, {{ trials }}_{{ period }} AS trials_{{ period }}
        , {{ hits }}_{{ period }} IS NOT NULL AS is_exact_{{ period }}
    {% endfor %}
    FROM {{ rule_counts }}
    {% if hits != "count" %}
    WHERE {{ hits }}_1 IS NULL OR {{ hits }}_2 IS NULL
    {% endif %}
    UNION ALL
{% endfor %}
    -- Lift is the count over the count expected by chance. So the trials are in the ratio of the expected
    -- counts, and so large that the test becomes the exact one for two Poisson rates, yet cannot overflow it.
    SELECT id, unlisted, 'lift', {{ shares | length + 1 }}
{% for period in (1, 2) %}
        , count_{{ period }}, count_{{ period }} + CAST(ceil(least(1000 * (count_1 + count_2), 2000000000) * (expected_{{ period }} / (expected_1 + expected_2))) AS BIGINT), true
{% endfor %}
    FROM (
        SELECT *
{% for period in (1, 2) %}
            , CAST(antecedent_count_{{ period }} * consequent_count_{{ period }} AS {{ d.double }}) / baskets_{{ period }} AS expected_{{ period }}
{% endfor %}
        FROM {{ rule_counts }}
    ) AS rule
),
{{ contingency_tables(d) }}
