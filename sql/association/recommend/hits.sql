-- How often the hidden item was recommended, by the model and by its best-sellers alone.
-- Reads: hidden, lists, candidates, by_rule, recommended and baseline (SELECTs).
-- Returns: baskets, hits, the sum of 1 / rank over them, the baseline's hits, baskets that a rule served.
{% macro hits(ranked) -%}
SELECT ranked.basket, ranked.rank
    FROM (
{{ ranked }}
    ) AS ranked
    JOIN {{ candidates }} AS candidates ON candidates.candidate = ranked.candidate
    JOIN wanted ON wanted.basket = ranked.basket AND wanted.item = candidates.name
{%- endmacro %}
WITH wanted AS (
    SELECT lists.basket, hidden.item
    FROM {{ hidden }} AS hidden
    JOIN {{ lists }} AS lists ON lists.basket_1 = hidden.basket_1
    WHERE is_hidden
)
SELECT count(*), count(model.rank), coalesce(sum(CAST(1 AS {{ d.double }}) / model.rank), 0), count(baseline.rank), count(served.basket)
FROM wanted
LEFT JOIN (
    {{ hits(recommended) }}
) AS model ON model.basket = wanted.basket
LEFT JOIN (
    {{ hits(baseline) }}
) AS baseline ON baseline.basket = wanted.basket
LEFT JOIN (SELECT basket FROM {{ by_rule }} WHERE rank = 1) AS served ON served.basket = wanted.basket
