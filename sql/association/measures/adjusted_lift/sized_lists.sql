{% from "association/baskets/_macros.sql" import basket, from_entries, root %}
-- Each basket with its size, which is its number of different items.
-- Reads: entries (of all items). Takes: has_categories, partition and partitions.
-- Returns: root, ids, size.
SELECT root, ids, {{ "size" if has_categories else d.cardinality("ids") }} AS size
FROM (
    SELECT root, {{ d.finish_set("ids") }} AS ids{{ ", size" if has_categories }}
    FROM (
        SELECT {{ root(entries) }} AS root, {{ d.collect_set("items.id") }} AS ids{{ ", count(DISTINCT entry.item) AS size" if has_categories }}
        {{ from_entries(d, entries, partition, partitions) }}
        GROUP BY {{ basket(entries) }}
        {{ d.optimization_fence }}
    ) AS collected
    {{ d.optimization_fence }}
) AS baskets
