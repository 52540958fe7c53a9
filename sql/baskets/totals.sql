{% from "baskets/_words.sql" import key, has_key %}
-- The number of baskets, of rows, and of rows that belong to no basket.
-- Reads: rows. Takes: keys (how many columns the key has).
-- Returns: baskets, entries, rows_without_key.
{% set whole_key = key(keys) if keys == 1 else "CASE WHEN " ~ has_key(keys) ~ " THEN (" ~ key(keys) ~ ") END" %}
SELECT count(DISTINCT {{ whole_key }}), count(*), count(*) - count({{ whole_key }})
FROM {{ rows }}
