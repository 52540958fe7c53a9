{% from "association/rules/_macros.sql" import measure %}
-- NAME_rules, or another table of rules.
-- Reads: rules, itemsets. Takes: is_segmented, is_labelled, has_alternative (to its consequent), measures.
-- Returns: segment (if any), antecedent, consequent, their labels (if any), the measures.
SELECT
{% if is_segmented %}
    antecedent.segment,
{% endif %}
    antecedent.items AS antecedent,
    consequent.items{{ " || alternative.items" if has_alternative }} AS consequent,
{% if is_labelled %}
    antecedent.labels AS antecedent_labels,
    consequent.labels{{ " || alternative.labels" if has_alternative }} AS consequent_labels,
{% endif %}
{% for name in measures %}
    {{ measure(d, name) }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM (
{% for table in rules %}
    SELECT * FROM {{ table }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS rule
JOIN {{ itemsets }} AS antecedent ON antecedent.id = rule.antecedent
JOIN {{ itemsets }} AS consequent ON consequent.id = rule.consequent
{% if has_alternative %}
JOIN {{ itemsets }} AS alternative ON alternative.id = rule.alternative
{% endif %}
