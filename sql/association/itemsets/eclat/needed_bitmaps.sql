{% from "association/itemsets/_macros.sql" import item_columns %}
-- The bitmaps of the items that are in some itemset with a sibling. No candidate holds any other.
-- Reads: bitmaps, level. Takes: size.
-- Returns: the columns of bitmaps.
SELECT *
FROM {{ bitmaps }}
WHERE code IN (
    SELECT {{ d.unnest(d.array([item_columns(size)])) }}
    FROM {{ level }}
    WHERE parent IN (SELECT parent FROM {{ level }} GROUP BY parent HAVING count(*) > 1)
)
