{% from "association/rules/_macros.sql" import measure %}
-- Rules, and whether a more general one is at least as confident.
-- Reads: rules, rivals (a table per level).
-- Returns: the columns of rules, is_redundant.
SELECT rule.*, {{ "coalesce(rival.confidence >= " ~ measure(d, "confidence") ~ ", false)" if rivals else "false" }} AS is_redundant
FROM {{ rules }} AS rule
{% if rivals %}
LEFT JOIN (
{% for table in rivals %}
    SELECT * FROM {{ table }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS rival ON rival.antecedent = rule.antecedent AND rival.itemset = rule.itemset
{% endif %}
