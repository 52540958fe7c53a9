{% from "association/sequences/_macros.sql" import reach %}
-- Each different purchase: a customer, a time and an item. They are the occurrences of the single items.
-- Reads: rows, items (all of them, rarest first). Takes: item_count, is_dated (or else time is a number), within
-- (microseconds; optional), numbers_customers (integers are quicker to sort and to join than their keys).
-- Returns: the columns of occurrences, in which the commonest item is 1. With `within` also after, reached, and
-- beyond (how many purchases are out of its reach).
{% set newest_first = "PARTITION BY owner ORDER BY time DESC" %}
WITH bought AS (
    SELECT {{ "customers.number" if numbers_customers else "entry.basket_1" }} AS owner, {{ item_count + 1 }} - items.id AS item,
        {{ d.epoch_us("entry.time") if is_dated else "entry.time" }} AS time
    FROM {{ rows }} AS entry
    JOIN {{ items }} AS items ON items.item = entry.item
{% if numbers_customers %}
    JOIN (
        SELECT basket_1, {{ d.unique_id }} AS number FROM (SELECT DISTINCT basket_1 FROM {{ rows }}) AS known
    ) AS customers ON customers.basket_1 = entry.basket_1
{% endif %}
    WHERE entry.basket_1 IS NOT NULL
),
placed AS (
    SELECT item AS id, item, owner, time, coalesce(previous, -9223372036854775807) AS previous,
        CAST(rank() OVER ({{ newest_first }}) - 1 AS INTEGER) AS later,
{% if within %}
        CAST(count(*) OVER ({{ newest_first }} RANGE BETWEEN UNBOUNDED PRECEDING AND {{ within + 1 }} PRECEDING) AS INTEGER) AS beyond
{% else %}
        previous IS NULL AS is_first, true AS can_follow
{% endif %}
    FROM (SELECT *, lag(time) OVER (PARTITION BY owner, item ORDER BY time) AS previous FROM bought) AS repeats
    WHERE previous IS NULL OR previous < time
)
SELECT *{{ ", " ~ reach(within) if within }}
FROM placed
