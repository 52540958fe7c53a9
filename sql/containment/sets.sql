-- Sets of item ids, a row each. A lone item is its own second.
-- Reads: members (id, item). Takes: largest (size).
-- Returns: id, size, item_1, item_2, ... (ascending, so rarest first).
SELECT id, CAST(count(*) AS INTEGER) AS size, min(item) AS item_1,
    coalesce(min(CASE WHEN place = 2 THEN item END), min(item)) AS item_2
{%- for place in range(3, largest + 1) %},
    min(CASE WHEN place = {{ place }} THEN item END) AS item_{{ place }}
{%- endfor %}

FROM (SELECT id, item, row_number() OVER (PARTITION BY id ORDER BY item) AS place FROM {{ members }} AS members) AS placed
GROUP BY id
