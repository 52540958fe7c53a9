-- Whether a rule's affinity differs between two samples of baskets. It does if its lift and its confidence in
-- each direction all differ the same way. A side that merely sells more leaves one of the three as it was.
-- Each has a G-test with Yates's correction, and the weakest counts (an intersection-union test).
-- Reads: samples (with _1 and _2: count, antecedent_count, consequent_count, expected by chance).
-- Returns: the columns of samples where the three agree, rose, log_p (two-sided, and at most 6% too high).
{% set sides = ["antecedent_count", "consequent_count"] %}
{% macro exceeds(high, low) -%}
{% for base in sides + ["expected"] %}
(count_{{ high }} - half) * {{ base }}_{{ low }} > (count_{{ low }} + half) * {{ base }}_{{ high }}{{ " AND " if not loop.last }}
{%- endfor %}
{%- endmacro %}
{# Half the deviance of two counts from shares in proportion to `base`. #}
{% macro deviance(one, two, base) -%}
{% set rate = "(" ~ one ~ " + " ~ two ~ ") / (" ~ base ~ "_1 + " ~ base ~ "_2)" %}
({{ one }} * ln({{ one }} / ({{ base }}_1 * {{ rate }})) + {{ two }} * ln({{ two }} / ({{ base }}_2 * {{ rate }})))
{%- endmacro %}
WITH directed AS (
    SELECT *, CASE WHEN {{ exceeds(2, 1) }} THEN half WHEN {{ exceeds(1, 2) }} THEN -half END AS shift
    FROM (SELECT *, CAST(0.5 AS {{ d.double }}) AS half FROM {{ samples }} AS samples) AS samples
),
corrected AS (
    SELECT *, count_1 + shift AS hits_1, count_2 - shift AS hits_2
{% for side in sides %}
        , CAST(count_1 + count_2 AS {{ d.double }}) / ({{ side }}_1 + {{ side }}_2) AS share_{{ loop.index }}
{% endfor %}
    FROM directed
    WHERE shift IS NOT NULL
    {{ d.optimization_fence }}
),
tested AS (
    SELECT *, greatest(least(
{% for side in sides %}
        {{ deviance("hits_1", "hits_2", side) }}
            + {{ deviance("(" ~ side ~ "_1 - hits_1)", "(" ~ side ~ "_2 - hits_2)", side) }},
{% endfor %}
        -- The sides' counts rise and fall with the rule's, so lift varies less than a Poisson rate would.
        {{ deviance("hits_1", "hits_2", "expected") }} / ((1 - share_1) * (1 - share_2) + share_1 * share_2)
    ), 0) AS half_g
    FROM corrected
    {{ d.optimization_fence }}
)
-- The upper bound on erfc in Abramowitz and Stegun, 7.1.13.
SELECT *, shift > 0 AS rose, ln(2 / (sqrt(pi() * half_g) + sqrt(pi() * half_g + 4))) - half_g AS log_p
FROM tested
