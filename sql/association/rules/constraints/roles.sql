-- Where each item may or must stand in a rule.
-- Reads: items. Takes: antecedent, consequent, containing (items as text; none means no constraint).
-- Returns: code, may_be_antecedent, may_be_consequent, is_required.
{% macro among(names, otherwise) -%}
{{ "CAST(item AS " ~ d.text ~ ") IN (" ~ names | join(", ") ~ ")" if names else otherwise }}
{%- endmacro %}
SELECT code,
    {{ among(antecedent, "true") }} AS may_be_antecedent,
    {{ among(consequent, "true") }} AS may_be_consequent,
    {{ among(containing, "false") }} AS is_required
FROM {{ items }}
