-- The frequent items, as sequences of one step.
-- Reads: purchases, items, roles (association/rules/constraints/roles; optional), labels (optional).
-- Takes: item_count, all_purchases, min_count.
-- Returns: id, parent (0), item (its id), count, occurrences, share (of all purchases), may_grow, may_end (a rule),
-- name, label (if any), and those two as lists: steps, labels.
SELECT counted.id, 0 AS parent, counted.id AS item, count, occurrences, CAST(occurrences AS {{ d.double }}) / {{ all_purchases }} AS share,
    {{ "roles.may_be_antecedent" if roles else "true" }} AS may_grow, {{ "roles.may_be_consequent" if roles else "true" }} AS may_end,
    {{ "labels.label, " ~ d.array(["labels.label"]) ~ " AS labels," if labels }}
    items.item AS name, {{ d.array(["items.item"]) }} AS steps
FROM (
    SELECT id, count(CASE WHEN is_first THEN 1 END) AS count, count(*) AS occurrences FROM {{ purchases }} GROUP BY id
) AS counted
JOIN {{ items }} AS items ON items.id = {{ item_count + 1 }} - counted.id
{% if roles %}
JOIN {{ roles }} AS roles ON roles.code = items.code
{% endif %}
{% if labels %}
JOIN {{ labels }} AS labels ON labels.item = items.item
{% endif %}
WHERE count >= {{ min_count }}
