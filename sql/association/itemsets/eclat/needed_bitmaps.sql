-- The bitmaps of the items that are in some itemset with a sibling. No candidate holds any other.
-- Reads: bitmaps, level. Takes: size.
-- Returns: the columns of bitmaps.
{% set items = [] %}
{% for position in range(1, size + 1) %}{{ items.append("item_" ~ position) or "" }}{% endfor %}
SELECT *
FROM {{ bitmaps }}
WHERE code IN (
    SELECT {{ d.unnest(d.array(items)) }}
    FROM {{ level }}
    WHERE parent IN (SELECT parent FROM {{ level }} GROUP BY parent HAVING count(*) > 1)
)
