-- The itemsets that hold all of some items.
-- Reads: itemsets (decoded), items. Takes: names (of those items, as text).
-- Returns: the columns of itemsets.
SELECT itemset.*
FROM {{ itemsets }} AS itemset
CROSS JOIN (
    SELECT {{ d.collect_set("item") }} AS items, count(*) AS size
    FROM (SELECT DISTINCT item FROM {{ items }} WHERE CAST(item AS {{ d.text }}) IN ({{ names | join(", ") }})) AS named
) AS required
WHERE required.size = {{ names | length }} AND {{ d.array_contains_all("itemset.items", "required.items") }}
