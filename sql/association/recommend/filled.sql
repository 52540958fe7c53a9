{% from "association/recommend/_macros.sql" import segment_key %}
-- The recommendations by rule, and after them best-sellers, until each basket has its limit. A best-seller is
-- passed over if the basket holds it or has it by a rule, so the first limit + (size of the basket) are enough.
-- Reads: lists, candidates, names, best (optional: without it, best-sellers alone). Takes: limit, is_segmented.
-- Returns: basket, rank, candidate.
WITH best_sellers AS (
    SELECT candidates.segment, sales_rank, candidate, candidates.name, names.id
    FROM {{ candidates }} AS candidates
    JOIN {{ names }} AS names ON names.segment = candidates.segment AND names.name = candidates.name
    WHERE sales_rank IS NOT NULL
),
stock AS (SELECT segment, count(*) AS items FROM best_sellers GROUP BY segment),
unfilled AS (
    SELECT lists.basket, lists.ids, {{ "coalesce(served.taken, 0)" if best else 0 }} AS taken,
        {{ "coalesce(own.segment, '')" if is_segmented else "''" }} AS segment
    FROM {{ lists }} AS lists
{% if is_segmented %}
    LEFT JOIN stock AS own ON own.segment = {{ segment_key(d, "lists.segment") }}
{% endif %}
{% if best %}
    LEFT JOIN (SELECT basket, count(*) AS taken FROM {{ best }} GROUP BY basket) AS served ON served.basket = lists.basket
    WHERE coalesce(served.taken, 0) < {{ limit }}
{% endif %}
),
places AS (
    SELECT basket, ids, taken, stock.segment,
        {{ d.unnest(d.generate_series("least(CAST(" ~ limit ~ " AS BIGINT), stock.items) + " ~ d.cardinality("ids") ~ " - 1")) }} AS place
    FROM unfilled
    JOIN stock ON stock.segment = unfilled.segment
),
fillers AS (
    SELECT places.basket, taken + row_number() OVER (PARTITION BY places.basket ORDER BY place) AS rank, best_sellers.candidate
    FROM places
    JOIN best_sellers ON best_sellers.segment = places.segment AND best_sellers.sales_rank = places.place + 1
{% if best %}
    LEFT JOIN (
        SELECT basket, name FROM {{ best }} AS best JOIN {{ candidates }} AS candidates ON candidates.candidate = best.candidate
    ) AS by_rule ON by_rule.basket = places.basket AND by_rule.name = best_sellers.name
{% endif %}
    WHERE NOT {{ d.array_contains("places.ids", "best_sellers.id") }}{{ " AND by_rule.basket IS NULL" if best }}
)
SELECT basket, CAST(rank AS INTEGER) AS rank, candidate FROM fillers WHERE rank <= {{ limit }}
{% if best %}
UNION ALL
SELECT basket, rank, candidate FROM {{ best }}
{% endif %}
