{% from "association/measures/statistics/_macros.sql" import probability %}
{% from "association/trend/_macros.sql" import measures, safe_lift %}
-- NAME_trend_changes: a row for each rule.
-- Reads: counts, rules, best_runs. Takes: names (the columns that say which rule it is), log_tests.
-- Returns: rank, change, those columns, the run and its test, the measures over all periods, lifts.
SELECT
    row_number() OVER (ORDER BY coalesce(sign.strength, 0) DESC, count DESC, rule.segment_key, antecedent, consequent) AS rank,
    CAST(CASE
        WHEN best.rule IS NULL THEN 'steady'
        WHEN last_period IS NULL THEN CASE WHEN rose THEN 'rose' ELSE 'fell' END
        ELSE CASE WHEN rose THEN 'peaked' ELSE 'dipped' END
    END AS {{ d.text }}) AS change,
    {{ names | join(", ") }}, first_period, last_period, lift_during, lift_otherwise,
    CASE WHEN log_p IS NOT NULL THEN {{ probability("log_p") }} END AS p_value,
    CASE WHEN log_p IS NOT NULL THEN {{ probability("(log_p + " ~ log_tests ~ ")") }} END AS p_adjusted,
    {{ measures(d) }},
    lifts
FROM (
    SELECT rule, {{ d.array_agg_ordered("round(1000 * " ~ safe_lift(d) ~ ") / 1000", "nth") }} AS lifts
{% for name in ("baskets", "count", "antecedent_count", "consequent_count") %}
        , CAST(sum({{ name }}) AS BIGINT) AS {{ name }}
{% endfor %}
    FROM {{ counts }}
    GROUP BY rule
) AS whole
JOIN {{ rules }} AS rule ON rule.id = whole.rule
LEFT JOIN (SELECT rule, strength FROM {{ best_runs }}) AS sign ON sign.rule = whole.rule
LEFT JOIN {{ best_runs }} AS best ON best.rule = whole.rule AND best.is_significant
