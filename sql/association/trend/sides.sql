-- Each rule's antecedent (part 1), consequent (2) and both together (3), as sets of the source's items.
-- Items are matched as text. One that the source lacks is 0, which no basket holds.
-- Reads: rules, items.
-- Returns: rule, part, id (the same for equal sets), ids.
WITH members AS (
    SELECT rule, part, coalesce(items.id, 0) AS item
    FROM (
{% for side in ("antecedent", "consequent") %}
        SELECT id AS rule, {{ loop.index }} AS part, {{ d.unnest("CAST(" ~ side ~ " AS " ~ d.array_type(d.text) ~ ")") }} AS name
        FROM {{ rules }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
    ) AS named
    LEFT JOIN {{ items }} AS items ON CAST(items.item AS {{ d.text }}) = named.name
),
sets AS (
    SELECT rule, part, {{ d.array_sort(d.finish_set("ids")) }} AS ids
    FROM (
        SELECT rule, part, {{ d.collect_set("item") }} AS ids FROM members GROUP BY rule, part
        UNION ALL
        SELECT rule, 3, {{ d.collect_set("item") }} FROM members GROUP BY rule
    ) AS collected
)
SELECT rule, part, CAST(dense_rank() OVER (ORDER BY ids) AS INTEGER) AS id, ids
FROM sets
