{% from "association/baskets/_macros.sql" import counts_as_item, has_key, key %}
{% from "association/recommend/_macros.sql" import name %}
-- The baskets of two or more items, each with one item hidden at random. The choice depends on the seed and on
-- the baskets' content, not on their keys, their order or the engine.
-- Reads: rows. Takes: keys (how many columns the key has), item_rule, is_segmented, seed.
-- Returns: basket_1 (a number), segment (if any), item (as text), is_hidden.
{% set segment = ", segment" if is_segmented else "" %}
WITH held AS (
    SELECT DISTINCT {{ key(keys) }}{{ segment }}, {{ name(d, "item") }} AS item
    FROM {{ rows }}
    WHERE {{ has_key(keys) }} AND {{ counts_as_item(d, item_rule) }}
),
lists AS (
    SELECT {{ d.array_agg_ordered("item", "item") }} AS items{{ segment }}
    FROM held
    GROUP BY {{ key(keys) }}{{ segment }}
    HAVING count(*) > 1
),
numbered AS (
    SELECT row_number() OVER (ORDER BY {{ name(d, "segment") ~ ", " if is_segmented }}{{ d.collate_binary("items", true) }}) AS basket_1, items{{ segment }}
    FROM lists
)
SELECT basket_1{{ segment }}, item,
    row_number() OVER (
        PARTITION BY basket_1 ORDER BY {{ d.collate_binary("md5('" ~ seed ~ ":' || CAST(basket_1 AS " ~ d.text ~ ") || ':' || item)", true) }}
    ) = 1 AS is_hidden
FROM (SELECT basket_1{{ segment }}, {{ d.unnest("items") }} AS item FROM numbered) AS entry
