{% from "association/_macros.sql" import union_all %}
-- For each counted itemset whose subsets have all been kept: how many items must be moved to a consequent for
-- the rest to be free.
-- Reads: counts, previous, previous_subsets, previous_judged (this, for that level; none for L1), l1, roles
-- (optional). Takes: size.
-- Returns: parent, sibling, count, item_bit, to_move (NULL if no consequent would do).
WITH shorter AS {{ d.materialized }} (
    SELECT itemset.id, itemset.parent, itemset.last_item, itemset.count, {{ "judged.to_move" if previous_judged else "0 AS to_move" }}
    FROM {{ previous }} AS itemset
{% if previous_judged %}
    JOIN {{ previous_judged }} AS judged ON judged.parent = itemset.parent AND judged.sibling = itemset.sibling
{% endif %}
),
counts AS {{ d.materialized }} (
    SELECT counts.*, sibling.last_item
    FROM (
    {{ union_all(counts, "parent, sibling, count, item_bit") }}
    ) AS counts
    JOIN {{ previous }} AS sibling ON sibling.id = counts.sibling
),
subsets AS (
    SELECT counts.parent, counts.sibling, counts.count, counts.item_bit, counts.last_item AS item,
        subset.count AS subset_count, subset.to_move
    FROM counts
    JOIN shorter AS subset ON subset.id = counts.parent
    UNION ALL
    SELECT counts.parent, counts.sibling, counts.count, counts.item_bit, of_parent.item, subset.count, subset.to_move
    FROM counts
    JOIN {{ previous_subsets }} AS of_parent ON of_parent.id = counts.parent
    JOIN shorter AS subset ON subset.parent = of_parent.subset AND subset.last_item = counts.last_item
)
SELECT subsets.parent, subsets.sibling, subsets.count, subsets.item_bit,
    CASE
        WHEN min(subset_count) > subsets.count THEN 0
        ELSE 1 + min({{ "CASE WHEN role.may_be_consequent THEN to_move END" if roles else "to_move" }})
    END AS to_move
FROM subsets
{% if roles %}
JOIN {{ l1 }} AS l1 ON l1.id = subsets.item
JOIN {{ roles }} AS role ON role.code = l1.item_1
{% endif %}
GROUP BY subsets.parent, subsets.sibling, subsets.count, subsets.item_bit
HAVING count(*) = {{ size }}
