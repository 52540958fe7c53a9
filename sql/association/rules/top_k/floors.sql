{% from "association/rules/_macros.sql" import is_confident %}
-- The count that the most frequent rules are sure to reach, since the rules between two items reach it.
-- Reads: pairs (counted), singles (L1). Takes: min_confidence, top.
-- Returns: root, count; for the segments where it is above the least count.
SELECT root, count
FROM (
    SELECT single.parent AS root, single.min_count, rule.count,
        row_number() OVER (PARTITION BY single.parent ORDER BY rule.count DESC) AS place
    FROM (SELECT parent AS item, count FROM {{ pairs }} UNION ALL SELECT sibling, count FROM {{ pairs }}) AS rule
    JOIN {{ singles }} AS single ON single.id = rule.item
    WHERE {{ is_confident("rule.count", "single.count", min_confidence) }}
) AS ranked
WHERE place = {{ top }} AND count > min_count
