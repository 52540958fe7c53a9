{% from "association/baskets/_macros.sql" import has_key %}
-- How many rows each item has. Repeats within a basket are counted here, and settled in L1.
-- Reads: rows. Takes: keys, is_segmented.
-- Returns: segment (if any), item, entries.
{% set segment = "segment, " if is_segmented else "" %}
SELECT {{ segment }}item, count(*) AS entries
FROM {{ rows }}
WHERE {{ has_key(keys) }}
GROUP BY {{ segment }}item
