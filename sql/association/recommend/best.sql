{% from "association/itemsets/containment/_macros.sql" import mask, matches %}
-- For each basket, the best offer of each item that it lacks; and of those, the first few.
-- Reads: masks (with baskets), offers, names. Takes: search (for the antecedents), limit.
-- Returns: basket, rank, offer.
WITH offers AS (
    SELECT offers.left_side, offers.offer, names.id AS offered, coalesce(member.word, -1) AS word, member.flag
    FROM {{ offers }} AS offers
    JOIN {{ names }} AS names ON names.segment = offers.segment AND names.name = offers.name
    JOIN {{ search.sets }} AS sets ON sets.id = offers.left_side
    LEFT JOIN (SELECT DISTINCT group_rank, item, word, flag FROM {{ search.placed }}) AS member
        ON member.group_rank = sets.group_rank AND member.item = names.id
),
by_mask AS (
    SELECT {{ mask(search) }}, offered, min(offer) AS offer
    FROM (
    {{ matches(search, masks) }}
    ) AS matches
    JOIN offers ON offers.left_side = matches.id
    -- The mask itself often shows that the basket has the item.
    WHERE CASE word{% for word in range(search.words) %} WHEN {{ word }} THEN (word_{{ word }} & flag) = 0{% endfor %} ELSE true END
    GROUP BY {{ mask(search) }}, offered
),
by_basket AS (
    SELECT basket, offered, min(offer) AS offer
    FROM {{ masks }} AS masks
    JOIN by_mask USING ({{ mask(search) }})
    GROUP BY basket, offered
)
SELECT * FROM (
    SELECT by_basket.basket, CAST(row_number() OVER (PARTITION BY by_basket.basket ORDER BY offer) AS INTEGER) AS rank, offer
    FROM by_basket
    JOIN {{ search.lists }} AS lists ON lists.basket = by_basket.basket
    WHERE NOT {{ d.array_contains("lists.ids", "offered") }}
) AS ranked
WHERE rank <= {{ limit }}
