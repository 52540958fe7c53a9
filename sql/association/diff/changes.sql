{% from "association/measures/statistics/_macros.sql" import probability %}
-- NAME_diff: the rules that only one period lists, and those of both that moved by more than chance.
-- Reads: measured, evidence. Takes: periods (each with its least confidence and lift), is_segmented, is_labelled,
-- log_tests (the logarithm of how many tests there were), log_cutoff.
-- Returns: segment (if any), rank, change, antecedent, consequent, the evidence, and both periods' values.
{% macro wide(value) %}CAST({{ value }} AS {{ d.wide_integer }}){% endmacro %}
{% macro of_unlisted(column) %}CASE unlisted WHEN 1 THEN {{ column }}_1 WHEN 2 THEN {{ column }}_2 END{% endmacro %}
{% set names = {1: "before", 2: "after"} %}
WITH judged AS (
    SELECT measured.*, measure, rose, is_explained, coalesce(strength, 0) AS strength,
        CASE WHEN unlisted = 0 OR {{ of_unlisted("most_count") }} IS NOT NULL OR log_p IS NOT NULL THEN coalesce(log_p, 0) END AS log_p,
        coalesce(log_p <= {{ log_cutoff }}, false) AS is_significant,
        -- Whether the period that does not list it had to leave it out. NULL if that cannot be known.
        CASE
            WHEN unlisted = 0 THEN false
{% for period in periods %}
    {% set n = loop.index %}
            WHEN unlisted = {{ n }} AND count_{{ n }} IS NULL THEN CASE WHEN most_count_{{ n }} IS NOT NULL THEN true END
            WHEN unlisted = {{ n }}
                THEN {{ wide("count_" ~ n) }} * {{ period.confidence.denominator }} < {{ wide("antecedent_count_" ~ n) }} * {{ period.confidence.numerator }}
    {% if period.lift %}
                OR {{ wide("count_" ~ n) }} * baskets_{{ n }} * {{ period.lift.denominator }}
                    < {{ wide("antecedent_count_" ~ n) }} * consequent_count_{{ n }} * {{ period.lift.numerator }}
    {% endif %}
{% endfor %}
        END AS is_under
    FROM {{ measured }} AS measured
    LEFT JOIN {{ evidence }} AS evidence ON evidence.id = measured.id
)
SELECT
    {{ "segment," if is_segmented }}
    row_number() OVER (
        ORDER BY log_p IS NULL, is_significant DESC, strength DESC, {{ "segment, " if is_segmented }}antecedent, consequent
    ) AS rank,
    CAST(CASE
        WHEN is_explained AND is_under THEN CASE WHEN rose THEN 'new' ELSE 'gone' END
        WHEN is_significant THEN CASE WHEN rose THEN 'rose' ELSE 'fell' END
        WHEN is_under IS NULL THEN 'unknown'
        WHEN NOT is_under THEN 'filtered'
        WHEN unlisted = 1 THEN CASE WHEN count_1 IS NULL THEN 'maybe new' ELSE 'just over' END
        ELSE CASE WHEN count_2 IS NULL THEN 'maybe gone' ELSE 'just under' END
    END AS {{ d.text }}) AS change,
    antecedent,
    consequent,
    {{ "antecedent_labels, consequent_labels," if is_labelled }}
    CAST(measure AS {{ d.text }}) AS measure,
    CASE WHEN log_p IS NOT NULL THEN {{ probability("log_p") }} END AS p_value,
    CASE WHEN log_p IS NOT NULL THEN {{ probability("(log_p + " ~ log_tests ~ ")") }} END AS p_adjusted,
{% for n, name in names.items() %}
    unlisted <> {{ n }} AS is_listed_{{ name }},
    count_{{ n }} AS count_{{ name }},
    CAST(count_{{ n }} AS {{ d.double }}) / baskets_{{ n }} AS support_{{ name }},
    CAST(count_{{ n }} AS {{ d.double }}) / antecedent_count_{{ n }} AS confidence_{{ name }},
    CAST(count_{{ n }} * baskets_{{ n }} AS {{ d.double }}) / (antecedent_count_{{ n }} * consequent_count_{{ n }}) AS lift_{{ name }},
{% endfor %}
    CASE WHEN count_1 IS NULL THEN most_count_1 WHEN count_2 IS NULL THEN most_count_2 END AS count_at_most
FROM judged
WHERE unlisted > 0 OR is_significant
