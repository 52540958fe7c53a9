{% from "containment/_words.sql" import held %}
-- For each basket, the best offer of each item that it lacks; and of those, the first few.
-- Reads: offers, names. Takes: search (for the antecedents), limit.
-- Returns: basket, rank, offer.
{{ held(d, search, ["basket"]) }},
applying AS (
    SELECT held.basket, min(offer.offer) AS offer
    FROM held
    JOIN (
        SELECT offers.left_side, offers.offer, names.id AS offered
        FROM {{ offers }} AS offers
        JOIN {{ names }} AS names ON names.segment = offers.segment AND names.name = offers.name
    ) AS offer ON offer.left_side = held.id
    WHERE NOT {{ d.holds("held.ids", "offer.offered") }}
    GROUP BY held.basket, offer.offered
)
SELECT * FROM (
    SELECT basket, CAST(row_number() OVER (PARTITION BY basket ORDER BY offer) AS INTEGER) AS rank, offer FROM applying
) AS ranked
WHERE rank <= {{ limit }}
