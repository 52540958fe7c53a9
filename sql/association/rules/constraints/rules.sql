-- The rules that meet the constraints or, with may_grow, that can grow into one that does. Items move to
-- the right in order, so an outsider that has been passed over stays on the left for good.
-- Reads: rules, sides. Takes: required, may_grow, limit (optional).
-- Returns: the columns of rules.
SELECT rule.*
FROM {{ rules }} AS rule
JOIN (SELECT id FROM {{ sides }} WHERE may_be_consequent) AS consequent ON consequent.id = rule.consequent
JOIN (SELECT id FROM {{ sides }} WHERE required = {{ required }}) AS whole ON whole.id = rule.itemset
JOIN {{ sides }} AS antecedent ON antecedent.id = rule.antecedent
WHERE antecedent.first_outsider IS NULL{{ " OR antecedent.first_outsider > rule.last_item" if may_grow }}
{{ "LIMIT " ~ limit if limit }}
