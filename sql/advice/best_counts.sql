{% from "baskets/_words.sql" import key, has_key, counts_as_item %}
-- The count of the commonest item, or of the commonest pair among the commonest items, in any one segment.
-- Reads: rows, segments (optional). Takes: keys, item_rule, pairs_among (how many items; none for single items).
-- Returns: that count, or 0.
{% set segment = "segment, " if segments else "" %}
WITH entries AS (
    SELECT DISTINCT {{ segment }}{{ key(keys) }}, item FROM {{ rows }}
    WHERE {{ has_key(keys) }} AND {{ counts_as_item(d, item_rule) }}
    {{ "AND segment IN (SELECT segment FROM " ~ segments ~ " WHERE is_mined)" if segments }}
)
{% if pairs_among %}
, common AS (
    SELECT {{ segment }}{{ key(keys) }}, top.place
    FROM entries
    JOIN (SELECT item, row_number() OVER (ORDER BY count(*) DESC, item) AS place FROM entries GROUP BY item) AS top USING (item)
    WHERE top.place <= {{ pairs_among }}
)
SELECT coalesce(max(count), 0)
FROM (
    SELECT count(*) AS count
    FROM common AS p
    JOIN common AS q USING ({{ segment }}{{ key(keys) }})
    WHERE p.place < q.place
    GROUP BY {{ segment }}p.place, q.place
) AS pairs
{% else %}
SELECT coalesce(max(count), 0) FROM (SELECT count(*) AS count FROM entries GROUP BY {{ segment }}item) AS items
{% endif %}
