{% from "association/diff/_macros.sql" import contingency_tables %}
-- Each product's share of the baskets in the two periods, as a 2x2 table.
-- Reads: product_counts.
-- Returns: the columns of association/diff/tests.
WITH shares AS (
    SELECT id, 0 AS unlisted, 'support' AS measure, 1 AS position
{% for n in (1, 2) %}
        , max_count_{{ n }} AS hits_{{ n }}, baskets_{{ n }} AS trials_{{ n }}, count_{{ n }} IS NOT NULL AS is_exact_{{ n }}
{% endfor %}
    FROM {{ product_counts }}
),
{{ contingency_tables(d) }}
