{% from "association/_macros.sql" import segment_key %}
-- The stored rules to follow.
-- Reads: chosen. Takes: names (the columns that say which rule it is), is_segmented.
-- Returns: id, segment_key, those columns.
SELECT {{ d.unique_id }} AS id, {{ segment_key(d, is_segmented) }} AS segment_key, {{ names | join(", ") }}
FROM {{ chosen }} AS chosen
