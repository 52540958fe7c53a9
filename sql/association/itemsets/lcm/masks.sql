{% from "association/baskets/_macros.sql" import each_word, overlap %}
-- The conditional database of each itemset that is to be extended, cut down to the bits of its later siblings.
-- Equal rows merge, and keep the items that all of their baskets hold.
-- Reads: masks (of the prefixes one item shorter), level, bits. Takes: layout, only_canonical, closure (the
-- column of masks that has those items).
-- Returns: prefix, mask, weight, closure.
WITH members AS {{ d.materialized }} (
    SELECT member.id, member.parent, member.is_canonical, {{ each_word(layout, "bits.item_bit#, bits.earlier#") }}
    FROM {{ level }} AS member
    JOIN {{ bits }} AS bits ON bits.id = member.last_item
),
children AS (
    SELECT member.id, member.parent, {{ each_word(layout, "member.item_bit#, (class.bits# & ~(member.earlier# | member.item_bit#)) AS allowed#") }}
    FROM members AS member
    JOIN (SELECT parent, {{ each_word(layout, "bit_or(item_bit#) AS bits#") }} FROM members GROUP BY parent) AS class ON class.parent = member.parent
    {{ "WHERE member.is_canonical" if only_canonical }}
)
SELECT child.id AS prefix, {{ each_word(layout, "(basket.mask# & child.allowed#) AS mask#") }},
    CAST(sum(basket.weight) AS BIGINT) AS weight, {{ each_word(layout, "bit_and(basket." ~ closure ~ "#) AS closure#") }}
FROM {{ masks }} AS basket
JOIN (SELECT * FROM children WHERE ({{ each_word(layout, "allowed#", " | ") }}) <> 0) AS child ON child.parent = basket.prefix
WHERE {{ overlap(layout, "basket.mask", "child.item_bit") }} AND {{ overlap(layout, "basket.mask", "child.allowed") }}
GROUP BY child.id, {{ each_word(layout, "(basket.mask# & child.allowed#)") }}
