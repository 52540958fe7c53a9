{% from "association/baskets/_macros.sql" import whole_key %}
-- The number of baskets, of rows, and of rows that belong to no basket.
-- Reads: rows. Takes: keys (how many columns the key has).
-- Returns: baskets, entries, rows_without_key.
SELECT count(DISTINCT {{ whole_key(keys) }}), count(*), count(*) - count({{ whole_key(keys) }})
FROM {{ rows }}
