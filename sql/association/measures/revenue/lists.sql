{% from "association/baskets/_macros.sql" import basket, from_entries %}
{% from "association/measures/revenue/_macros.sql" import money %}
-- Each basket's rows: their items, and the revenue of each. Money is in millionths, so that sums are the same in
-- any order.
-- Reads: entries. Takes: factors, partition and partitions.
-- Returns: ids (which may repeat), amounts (in the same order).
SELECT array_agg(items.id) AS ids, array_agg(CAST(round(coalesce({{ money(d, factors) }}, 0) * 1000000) AS BIGINT)) AS amounts
{{ from_entries(d, entries, partition, partitions) }}
GROUP BY {{ basket(entries) }}
