{% from "association/_macros.sql" import union_all %}
-- NAME_sequence_rules.
-- Reads: rules (of each level). Takes: top (optional), by, is_text (the items are).
-- Returns: the columns of rules.
SELECT *
FROM (
    {{ union_all(rules) }}
) AS rule
{% if top %}
ORDER BY {{ by }} DESC NULLS LAST, count DESC, {{ d.cardinality("antecedent") }}, {{ d.collate_binary("antecedent", is_text) }}, {{ d.collate_binary("consequent", is_text) }}
LIMIT {{ top }}
{% endif %}
