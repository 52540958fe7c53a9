{% from "association/baskets/_macros.sql" import each_word, overlap %}
-- The frequent extensions of a level, with their closures. One is canonical if its closure adds no earlier item
-- to its parent's. LCM reaches each closed set by exactly one such itemset.
-- Reads: masks (association/itemsets/lcm/masks), level, bits. Takes: layout, min_count, only_canonical (parents),
-- with_perfect (also those that add an item of the parent's closure).
-- Returns: parent, sibling, count, item_bit (none), mask (of its items), closure, is_canonical.
WITH members AS {{ d.materialized }} (
    SELECT member.id, member.parent, {{ each_word(layout, "bits.item_bit#, bits.earlier#") }}
    FROM {{ level }} AS member
    JOIN {{ bits }} AS bits ON bits.id = member.last_item
),
frequent AS (
    SELECT candidate.parent, candidate.sibling, CAST(sum(basket.weight) AS BIGINT) AS count,
        {{ each_word(layout, "bit_and(basket.closure#) AS closure#") }}
    FROM {{ masks }} AS basket
    JOIN (
        SELECT p.id AS parent, q.id AS sibling, {{ each_word(layout, "q.item_bit#") }}
        FROM (SELECT id, parent FROM {{ level }}{{ " WHERE is_canonical" if only_canonical }}) AS p
        JOIN members AS q ON q.parent = p.parent AND p.id < q.id
    ) AS candidate ON candidate.parent = basket.prefix
    WHERE {{ overlap(layout, "basket.mask", "candidate.item_bit") }}
    GROUP BY candidate.parent, candidate.sibling
    HAVING sum(basket.weight) >= {{ min_count }}
)
SELECT frequent.parent, frequent.sibling, frequent.count, CAST(NULL AS BIGINT) AS item_bit,
    {{ each_word(layout, "(parent.mask# | added.item_bit#) AS mask#, frequent.closure#") }},
    ({{ each_word(layout, "(frequent.closure# & ~parent.closure# & added.earlier#)", " | ") }}) = 0 AS is_canonical
FROM frequent
JOIN {{ level }} AS parent ON parent.id = frequent.parent
JOIN members AS added ON added.id = frequent.sibling
{{ "WHERE frequent.count < parent.count" if not with_perfect }}
