{% from "association/_macros.sql" import union_all %}
{% from "association/measures/_formulas.sql" import confidence %}
-- Rules, and whether a more general one is at least as confident.
-- Reads: rules, more_general (association/measures/redundancy/best_confidence for each level).
-- Returns: the columns of rules, is_redundant.
SELECT rule.*,
    {% if more_general %}coalesce(more_general.confidence >= {{ confidence(d) }}, false){% else %}false{% endif %} AS is_redundant
FROM {{ rules }} AS rule
{% if more_general %}
LEFT JOIN (
    {{ union_all(more_general) }}
) AS more_general ON more_general.antecedent = rule.antecedent AND more_general.itemset = rule.itemset
{% endif %}
