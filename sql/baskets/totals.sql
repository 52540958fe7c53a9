{% from "baskets/_words.sql" import key, has_key %}
-- The number of baskets, of rows, and of rows that belong to no basket.
-- Reads: rows. Takes: keys (how many columns the key has).
-- Returns: baskets, entries, rows_without_key.
SELECT
    count(CASE WHEN {{ has_key(keys) }} THEN 1 END),
    coalesce(sum(entries), 0),
    coalesce(sum(CASE WHEN NOT ({{ has_key(keys) }}) THEN entries END), 0)
FROM (SELECT {{ key(keys) }}, count(*) AS entries FROM {{ rows }} GROUP BY {{ key(keys) }}) AS baskets
