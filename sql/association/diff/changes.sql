{% from "association/measures/_formulas.sql" import confidence, lift, support %}
{% from "association/measures/_macros.sql" import is_confident, reaches_lift %}
{% from "association/measures/statistics/_macros.sql" import probability %}
-- NAME_diff: the rules that only one period lists, and those of both that moved by more than chance.
-- Reads: rule_counts, best_tests, causes. Takes: periods (each with its minimum confidence and lift), is_segmented,
-- is_labelled, log_tests (the logarithm of how many tests there were), log_cutoff.
-- Returns: segment (if any), rank, change, cause, antecedent, consequent, the tests, and both periods' values.
{% macro of_unlisted(column) %}CASE unlisted WHEN 1 THEN {{ column }}_1 WHEN 2 THEN {{ column }}_2 END{% endmacro %}
{% set counts = {
    1: ("count_1", "antecedent_count_1", "consequent_count_1", "baskets_1"),
    2: ("count_2", "antecedent_count_2", "consequent_count_2", "baskets_2"),
} %}
{% set names = {1: "before", 2: "after"} %}
WITH judged AS (
    SELECT rule_counts.*, measure, rose, is_explained, coalesce(strength, 0) AS strength,
        CASE WHEN unlisted = 0 OR {{ of_unlisted("max_count") }} IS NOT NULL OR log_p IS NOT NULL THEN coalesce(log_p, 0) END AS log_p,
        coalesce(log_p <= {{ log_cutoff }}, false) AS is_significant,
        CASE WHEN log_p <= {{ log_cutoff }} THEN log_p_affinity END AS log_p_affinity,
        CASE WHEN log_p <= {{ log_cutoff }} THEN
            CASE WHEN log_p_affinity IS NOT NULL THEN 'affinity' WHEN causes.id IS NOT NULL THEN 'product' ELSE 'unclear' END
        END AS cause,
        -- Whether the period that does not list it had to leave it out. NULL if that cannot be known.
        CASE
            WHEN unlisted = 0 THEN false
{% for period in periods %}
    {% set n = loop.index %}
    {% set count, antecedent_count, consequent_count, baskets = counts[n] %}
            WHEN unlisted = {{ n }} AND count_{{ n }} IS NULL THEN CASE WHEN max_count_{{ n }} IS NOT NULL THEN true END
            WHEN unlisted = {{ n }}
                THEN NOT {{ is_confident(count, antecedent_count, period.confidence) }}
    {% if period.lift %}
                OR NOT {{ reaches_lift(d, count, antecedent_count, consequent_count, baskets, period.lift) }}
    {% endif %}
{% endfor %}
        END AS is_under
    FROM {{ rule_counts }} AS rule_counts
    LEFT JOIN {{ best_tests }} AS best_tests ON best_tests.id = rule_counts.id
    LEFT JOIN {{ causes }} AS causes ON causes.id = rule_counts.id
)
SELECT
    {{ "segment," if is_segmented }}
    row_number() OVER (
        ORDER BY CASE cause WHEN 'affinity' THEN 1 WHEN 'unclear' THEN 2 WHEN 'product' THEN 3 ELSE 4 END,
            round(10000 * log_p_affinity), log_p IS NULL, strength DESC, {{ "segment, " if is_segmented }}antecedent, consequent
    ) AS rank,
    CAST(CASE
        WHEN is_explained AND is_under THEN CASE WHEN rose THEN 'new' ELSE 'gone' END
        WHEN is_significant THEN CASE WHEN rose THEN 'rose' ELSE 'fell' END
        WHEN is_under IS NULL THEN 'unknown'
        WHEN NOT is_under THEN 'filtered'
        WHEN unlisted = 1 THEN CASE WHEN count_1 IS NULL THEN 'maybe new' ELSE 'just over' END
        ELSE CASE WHEN count_2 IS NULL THEN 'maybe gone' ELSE 'just under' END
    END AS {{ d.text }}) AS change,
    CAST(cause AS {{ d.text }}) AS cause,
    antecedent,
    consequent,
    {{ "antecedent_labels, consequent_labels," if is_labelled }}
    CAST(measure AS {{ d.text }}) AS measure,
    CASE WHEN log_p IS NOT NULL THEN {{ probability("log_p") }} END AS p_value,
    CASE WHEN log_p IS NOT NULL THEN {{ probability("(log_p + " ~ log_tests ~ ")") }} END AS p_adjusted,
    CASE WHEN log_p_affinity IS NOT NULL THEN {{ probability("(log_p_affinity + " ~ log_tests ~ ")") }} END AS p_affinity,
{% for n, name in names.items() %}
    {% set count, antecedent_count, consequent_count, baskets = counts[n] %}
    unlisted <> {{ n }} AS is_listed_{{ name }},
    {{ count }} AS count_{{ name }},
    {{ support(d, count, baskets) }} AS support_{{ name }},
    {{ confidence(d, count, antecedent_count) }} AS confidence_{{ name }},
    {{ lift(d, count, antecedent_count, consequent_count, baskets) }} AS lift_{{ name }},
{% endfor %}
    CASE WHEN count_1 IS NULL THEN max_count_1 WHEN count_2 IS NULL THEN max_count_2 END AS count_at_most
FROM judged
WHERE unlisted > 0 OR is_significant
