{% from "association/_macros.sql" import union_all %}
{% from "association/measures/_macros.sql" import measure %}
-- NAME_rules, or another table of rules.
-- Reads: rules, itemsets. Takes: is_segmented, is_labelled, has_alternative (to its consequent), measures.
-- Returns: segment (if any), antecedent, consequent, their labels (if any), the measures.
{# Without the itemsets' own counts, so that the names in a formula can only mean the rule's. #}
{% set sides %}(SELECT id, items{{ ", segment" if is_segmented }}{{ ", labels" if is_labelled }} FROM {{ itemsets }}){% endset %}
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
    {{ union_all(rules) }}
) AS rule
JOIN {{ sides }} AS antecedent ON antecedent.id = rule.antecedent
JOIN {{ sides }} AS consequent ON consequent.id = rule.consequent
{% if has_alternative %}
JOIN {{ sides }} AS alternative ON alternative.id = rule.alternative
{% endif %}
