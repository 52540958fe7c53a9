{% from "baskets/_words.sql" import basket, from_entries %}
{% from "evidence/_words.sql" import money %}
-- Each basket's items, and what each took. Money is in millionths, so that sums are the same in any order.
-- Reads: entries. Takes: factors, part and parts.
-- Returns: ids, amounts (in the same order).
SELECT array_agg(id) AS ids, array_agg(amount) AS amounts
FROM (
    SELECT {{ basket(entries) }}, items.id, CAST(sum(CAST(round(coalesce({{ money(d, factors) }}, 0) * 1000000) AS BIGINT)) AS BIGINT) AS amount
    {{ from_entries(d, entries, part, parts) }}
    GROUP BY {{ basket(entries) }}, items.id
) AS amounts
GROUP BY {{ basket(entries) }}
