-- Where each item may or must stand in a rule.
-- Reads: items. Takes: antecedent, consequent, containing (items as text; none means no constraint).
-- Returns: code, may_lead, may_follow, is_required.
{% macro among(names, otherwise) -%}
{{ "CAST(item AS " ~ d.text ~ ") IN (" ~ names | join(", ") ~ ")" if names else otherwise }}
{%- endmacro %}
SELECT code,
    {{ among(antecedent, "true") }} AS may_lead,
    {{ among(consequent, "true") }} AS may_follow,
    {{ among(containing, "false") }} AS is_required
FROM {{ items }}
