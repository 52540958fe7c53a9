{% from "association/baskets/_macros.sql" import from_entries, key %}
-- Each basket once for each of its customers.
-- Reads: entries, customers. Takes: keys (with the segment), partition and partitions.
-- Returns: ids, customer (a number).
WITH buyers AS (
    SELECT {{ key(keys) }}, customers.number AS customer
    FROM (SELECT DISTINCT {{ key(keys) }}, customer FROM {{ entries.rows }}) AS bought
    JOIN {{ customers }} AS customers USING (customer)
),
baskets AS (
    SELECT {{ key(keys) }}, {{ d.collect_set("items.id") }} AS ids
    {{ from_entries(d, entries, partition, partitions) }}
    GROUP BY {{ key(keys) }}
    {{ d.optimization_fence }}
)
SELECT {{ d.finish_set("ids") }} AS ids, customer
FROM baskets
JOIN buyers USING ({{ key(keys) }})
