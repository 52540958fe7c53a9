{% from "sources/_times.sql" import is_real_time %}
-- The newest time among the rows that pass --where.
-- Reads: source. Takes: column, where.
-- Returns: that time in microseconds since 1970, or NULL.
SELECT {{ d.epoch_us("max(" ~ column ~ ")") }}
FROM {{ source }}
WHERE {{ is_real_time(d, column) }}{{ " AND " ~ where if where }}
