{% from "association/sequences/_macros.sql" import extensions %}
-- The frequent sequences of one step more. Of the purchases of an item that follow a match, only the first counts.
-- With a limit on the gap a customer may have several matches, so the count is then only an upper bound.
-- Reads: occurrences, level, l1. Takes: search, slots (optional: a bound on pair), min_count, is_labelled.
-- Returns: id, pair (parent and item in one number), parent, item, count, antecedent_count, consequent_count,
-- occurrences (a forecast, from how often the item is bought again), may_grow, may_end, steps, labels (if any).
{% set is_common = "item < " ~ search.width %}
{% set prefixes = "id IN (SELECT id FROM " ~ level ~ " WHERE may_grow)" if search.within or search.is_restricted else is_common %}
{# A frequent sequence stays frequent without its first step, so its last item ends one of this level. #}
{% set added = "item IN (SELECT item FROM " ~ level ~ ")" if search.within else is_common %}
WITH frequent AS (
    SELECT {{ d.mod("prefix.base + " ~ d.unsigned("added.item"), slots) if slots else "prefix.base + added.item" }} AS pair, count(*) AS count
    FROM {{ extensions(d, search, occurrences, prefixes, added, slots) }}
    -- As a plain comparison it would become a further condition of the join, which costs half as much again.
    WHERE CASE WHEN added.previous <= prefix.after THEN true END
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
)
SELECT CAST({{ d.row_number }} AS INTEGER) AS id, CAST(frequent.pair AS BIGINT) AS pair, parent.id AS parent, item.id AS item,
    frequent.count, parent.count AS antecedent_count, item.count AS consequent_count,
    {{ d.div("(frequent.count * item.occurrences)", "item.count") }} AS occurrences,
    item.may_grow, item.may_end,
    {{ d.array_append("parent.labels", "item.label") ~ " AS labels," if is_labelled }}
    {{ d.array_append("parent.steps", "item.name") }} AS steps
FROM frequent
JOIN {{ level }} AS parent ON parent.id = {{ d.div("frequent.pair", search.width) }}
JOIN {{ l1 }} AS item ON item.id = frequent.pair % {{ search.width }}
