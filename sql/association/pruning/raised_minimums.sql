{% from "association/measures/_macros.sql" import is_confident %}
-- The raised minimum support of top-k mining: the count of the k-th most frequent confident rule between two
-- items. The best k rules of any size are at least that frequent.
-- Reads: pairs (counted), l1. Takes: min_confidence, top.
-- Returns: root, count; for the segments where it is above the minimum count.
SELECT root, count
FROM (
    SELECT l1.parent AS root, l1.min_count, rule.count,
        row_number() OVER (PARTITION BY l1.parent ORDER BY rule.count DESC) AS position
    FROM (SELECT parent AS item, count FROM {{ pairs }} UNION ALL SELECT sibling, count FROM {{ pairs }}) AS rule
    JOIN {{ l1 }} AS l1 ON l1.id = rule.item
    WHERE {{ is_confident("rule.count", "l1.count", min_confidence) }}
) AS ranked
WHERE position = {{ top }} AND count > min_count
