-- The rules whose sides were counted in both periods. A count that is only bounded stands at its bound.
-- Reads: rule_counts.
-- Returns: id, is_exact_1, is_exact_2, and what association/measures/statistics/affinity_change reads.
SELECT id
{% for n in (1, 2) %}
    , count_{{ n }} IS NOT NULL AS is_exact_{{ n }}, max_count_{{ n }} AS count_{{ n }}, antecedent_count_{{ n }}, consequent_count_{{ n }}
    , CAST(antecedent_count_{{ n }} * consequent_count_{{ n }} AS {{ d.double }}) / baskets_{{ n }} AS expected_{{ n }}
{% endfor %}
FROM {{ rule_counts }}
