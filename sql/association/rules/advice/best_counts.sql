{% from "association/rules/advice/_macros.sql" import common_entries %}
{% from "association/baskets/_macros.sql" import key %}
-- The count of the commonest item, or of the commonest pair among the commonest items, in any one segment.
-- Reads: rows, segments (optional). Takes: keys, item_rule, pairs_among (how many items; none for single items).
-- Returns: that count, or 0.
{% set segment = "segment, " if segments else "" %}
{{ common_entries(d, rows, keys, item_rule, segments, pairs_among or 1) }}
{% if pairs_among %}
SELECT coalesce(max(count), 0)
FROM (
    SELECT count(*) AS count
    FROM common AS p
    JOIN common AS q USING ({{ segment }}{{ key(keys) }})
    WHERE p.position < q.position
    GROUP BY {{ segment }}p.position, q.position
) AS pairs
{% else %}
SELECT coalesce(max(count), 0) FROM (SELECT count(*) AS count FROM entries GROUP BY {{ segment }}item) AS items
{% endif %}
