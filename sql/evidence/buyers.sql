{% from "baskets/_words.sql" import basket, from_entries, key %}
-- Each basket once for each of its customers.
-- Reads: entries, customers. Takes: part and parts.
-- Returns: ids, customer (a number).
WITH buyers AS (
    SELECT DISTINCT {{ key(entries["keys"]) }}, customers.number AS customer
    FROM {{ entries.rows }}
    JOIN {{ customers }} AS customers USING (customer)
),
baskets AS (
    SELECT {{ key(entries["keys"]) }}, {{ d.collect_set("items.id") }} AS ids
    {{ from_entries(d, entries, part, parts) }}
    GROUP BY {{ basket(entries) }}
    {{ d.fence }}
)
SELECT {{ d.finish_set("ids") }} AS ids, customer
FROM baskets
JOIN buyers USING ({{ key(entries["keys"]) }})
