-- Each rule's counts in each period of its segment.
-- Reads: rules, sides, periods, set_counts.
-- Returns: rule, segment_key, period, nth, baskets, antecedent_count, consequent_count, count.
{% set parts = ["antecedent_count", "consequent_count", "count"] %}
SELECT rule.id AS rule, rule.segment_key, periods.period, periods.nth, periods.baskets
{% for name in parts %}
    , coalesce(of_{{ name }}.count, 0) AS {{ name }}
{% endfor %}
FROM {{ rules }} AS rule
{% for name in parts %}
JOIN (SELECT rule, id FROM {{ sides }} WHERE part = {{ loop.index }}) AS set_{{ loop.index }} ON set_{{ loop.index }}.rule = rule.id
{% endfor %}
JOIN {{ periods }} AS periods ON periods.segment_key = rule.segment_key
{% for name in parts %}
LEFT JOIN {{ set_counts }} AS of_{{ name }} ON of_{{ name }}.id = set_{{ loop.index }}.id AND of_{{ name }}.stratum = periods.stratum
{% endfor %}
