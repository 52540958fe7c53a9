-- How large the job is.
-- Reads: periods, rules, runs.
-- Returns: baskets, periods, the first and the last of them, the rows of NAME_trend, tests.
{% macro for_each_rule(table) -%}
(
        SELECT CAST(coalesce(sum(each_rule), 0) AS BIGINT)
        FROM {{ rules }} AS rule
        JOIN (SELECT segment_key, count(*) AS each_rule FROM {{ table }} GROUP BY segment_key) AS sizes USING (segment_key)
    )
{%- endmacro %}
SELECT CAST(coalesce(sum(baskets), 0) AS BIGINT), count(DISTINCT period), min(period), max(period),
    {{ for_each_rule(periods) }},
    {{ for_each_rule(runs) }}
FROM {{ periods }}
