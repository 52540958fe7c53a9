-- NAME_rules. Each measure is one division of whole numbers, so equal rules get equal values.
-- Reads: rules, itemsets. Takes: baskets.
-- Returns: antecedent, consequent, the three counts, and the measures.
{% set n = "CAST(" ~ baskets ~ " AS BIGINT)" %}
SELECT
    antecedent.items AS antecedent,
    consequent.items AS consequent,
    rule.count,
    antecedent_count,
    consequent_count,
    CAST(rule.count AS {{ d.double }}) / {{ n }} AS support,
    CAST(antecedent_count AS {{ d.double }}) / {{ n }} AS coverage,
    CAST(rule.count AS {{ d.double }}) / antecedent_count AS confidence,
    CAST(rule.count * {{ n }} AS {{ d.double }}) / (antecedent_count * consequent_count) AS lift,
    CAST(rule.count * {{ n }} - antecedent_count * consequent_count AS {{ d.double }}) / ({{ n }} * {{ n }}) AS leverage,
    CASE
        WHEN consequent_count = {{ n }} THEN NULL
        WHEN rule.count = antecedent_count THEN {{ d.infinity }}
        ELSE CAST(({{ n }} - consequent_count) * antecedent_count AS {{ d.double }})
            / ({{ n }} * (antecedent_count - rule.count))
    END AS conviction
FROM (
{% for table in rules %}
    SELECT * FROM {{ table }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS rule
JOIN {{ itemsets }} AS antecedent ON antecedent.id = rule.antecedent
JOIN {{ itemsets }} AS consequent ON consequent.id = rule.consequent
