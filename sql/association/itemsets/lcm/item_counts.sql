{% from "association/baskets/_macros.sql" import each_word, overlap %}
-- How many baskets hold each item, and what else they all hold.
-- Reads: masks (of the baskets), bits. Takes: layout.
-- Returns: id, and the other columns of association/itemsets/lcm/counts.
SELECT bits.id, counted.count, CAST(NULL AS BIGINT) AS item_bit,
    {{ each_word(layout, "bits.item_bit# AS mask#, counted.closure#") }},
    NOT {{ overlap(layout, "counted.closure", "bits.earlier") }} AS is_canonical
FROM (
    SELECT bits.id, CAST(sum(basket.weight) AS BIGINT) AS count, {{ each_word(layout, "bit_and(basket.mask#) AS closure#") }}
    FROM {{ masks }} AS basket
    JOIN {{ bits }} AS bits ON {{ overlap(layout, "basket.mask", "bits.item_bit") }}
    GROUP BY bits.id
) AS counted
JOIN {{ bits }} AS bits ON bits.id = counted.id
