{% from "association/baskets/_macros.sql" import each_word, overlap %}
-- The frequent extensions of a level, with their closures. One is canonical if its closure adds no earlier item
-- to its parent's. LCM reaches each closed set by exactly one such itemset. Another may still be the
-- sibling in one, unless its closure adds an item that comes even before the parent's last.
-- Reads: masks (association/itemsets/lcm/masks), level, bits. Takes: layout, min_count, only_canonical (parents),
-- with_perfect (also those that add an item of the parent's closure).
-- Returns: parent, sibling, count, item_bit (none), mask (of its items), closure, is_canonical.
{% macro adds_none_before(item, closure, smaller) -%}
({{ each_word(layout, "(" ~ closure ~ "# & ~" ~ smaller ~ "# & " ~ item ~ ".earlier#)", " | ") }}) = 0
{%- endmacro %}
WITH members AS {{ d.materialized }} (
    SELECT member.id, member.parent, member.count, member.is_canonical,
        {{ each_word(layout, "member.mask#, member.closure#, bits.item_bit#, bits.earlier#") }}
    FROM {{ level }} AS member
    JOIN {{ bits }} AS bits ON bits.id = member.last_item
),
frequent AS (
    SELECT candidate.parent, candidate.sibling, CAST(sum(basket.weight) AS BIGINT) AS count,
        {{ each_word(layout, "bit_and(basket.closure#) AS closure#") }}
    FROM {{ masks }} AS basket
    JOIN (
        SELECT p.id AS parent, q.id AS sibling, {{ each_word(layout, "q.item_bit#") }}
        FROM (SELECT * FROM members{{ " WHERE is_canonical" if only_canonical }}) AS p
        JOIN members AS q ON q.parent = p.parent AND p.id < q.id
        {{ "WHERE " ~ adds_none_before("p", "q.closure", "p.closure") if only_canonical }}
    ) AS candidate ON candidate.parent = basket.prefix
    WHERE {{ overlap(layout, "basket.mask", "candidate.item_bit") }}
    GROUP BY candidate.parent, candidate.sibling
    HAVING sum(basket.weight) >= {{ min_count }}
)
SELECT frequent.parent, frequent.sibling, frequent.count, CAST(NULL AS BIGINT) AS item_bit,
    {{ each_word(layout, "(parent.mask# | added.item_bit#) AS mask#, frequent.closure#") }},
    {{ adds_none_before("added", "frequent.closure", "parent.closure") }} AS is_canonical
FROM frequent
JOIN members AS parent ON parent.id = frequent.parent
JOIN members AS added ON added.id = frequent.sibling
WHERE {{ "true" if with_perfect else "frequent.count < parent.count" }}
    {{ "AND " ~ adds_none_before("parent", "frequent.closure", "parent.closure") if only_canonical }}
