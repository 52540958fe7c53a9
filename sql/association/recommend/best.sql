{% from "association/itemsets/containment/_macros.sql" import mask, matches %}
-- For each basket, the best candidate for each item that it lacks; and of those, the first few.
-- Reads: masks (with baskets), candidates, names. Takes: search (for the antecedents), limit.
-- Returns: basket, rank, candidate.
WITH candidates AS (
    SELECT candidates.antecedent_id, candidates.candidate, names.id AS item_id, coalesce(set_item.word, -1) AS word, set_item.item_bit
    FROM {{ candidates }} AS candidates
    JOIN {{ names }} AS names ON names.segment = candidates.segment AND names.name = candidates.name
    JOIN {{ search.sets }} AS sets ON sets.id = candidates.antecedent_id
    LEFT JOIN (SELECT DISTINCT group_rank, item, word, item_bit FROM {{ search.item_bits }}) AS set_item
        ON set_item.group_rank = sets.group_rank AND set_item.item = names.id
),
by_mask AS (
    SELECT {{ mask(search) }}, item_id, min(candidate) AS candidate
    FROM (
    {{ matches(search, masks) }}
    ) AS matches
    JOIN candidates ON candidates.antecedent_id = matches.id
    -- The mask itself often shows that the basket has the item.
    WHERE CASE word{% for word in range(search.words) %} WHEN {{ word }} THEN (word_{{ word }} & item_bit) = 0{% endfor %} ELSE true END
    GROUP BY {{ mask(search) }}, item_id
),
by_basket AS (
    SELECT basket, item_id, min(candidate) AS candidate
    FROM {{ masks }} AS masks
    JOIN by_mask USING ({{ mask(search) }})
    GROUP BY basket, item_id
)
SELECT * FROM (
    SELECT by_basket.basket, CAST(row_number() OVER (PARTITION BY by_basket.basket ORDER BY candidate) AS INTEGER) AS rank, candidate
    FROM by_basket
    JOIN {{ search.lists }} AS lists ON lists.basket = by_basket.basket
    WHERE NOT {{ d.array_contains("lists.ids", "item_id") }}
) AS ranked
WHERE rank <= {{ limit }}
