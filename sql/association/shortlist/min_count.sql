{% from "association/_macros.sql" import union_all %}
-- The lowest minimum count of any segment, after they have been raised.
-- Reads: l1, raised (tables of association/pruning/raised_minimums).
-- Returns: that number.
SELECT min(count)
FROM (
    SELECT max(count) AS count
    FROM (
    SELECT parent AS root, min_count AS count FROM {{ l1 }}
    UNION ALL {{ union_all(raised, "root, count") }}
    ) AS minimums
    GROUP BY root
) AS segments
