{% from "association/diff/_macros.sql" import set_key %}
-- The counts of each rule in the period that does not list it, where its itemsets were frequent there.
-- Reads: pairs, itemsets.
-- Returns: id, count, antecedent_count, consequent_count.
{% set sets = {"count": "(antecedent || consequent)", "antecedent_count": "antecedent", "consequent_count": "consequent"} %}
SELECT rule.id{% for count in sets %}, of_{{ count }}.count AS {{ count }}{% endfor %}

FROM (
    SELECT id, unlisted, segment_key
{% for count, items in sets.items() %}
        , {{ set_key(d, items) }} AS items_of_{{ count }}
{% endfor %}
    FROM {{ pairs }}
    WHERE unlisted > 0 {{ d.optimization_fence }}
) AS rule
{% for count in sets %}
LEFT JOIN {{ itemsets }} AS of_{{ count }} ON of_{{ count }}.period = rule.unlisted
    AND of_{{ count }}.segment_key = rule.segment_key AND of_{{ count }}.items = rule.items_of_{{ count }}
{% endfor %}
