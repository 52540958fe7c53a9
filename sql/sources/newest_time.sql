{% from "sources/_times.sql" import comparable, is_real_time %}
-- The newest time among the rows that pass --where.
-- Spark has no snapshots, and so reads a table just once: DuckDB and PostgreSQL only.
-- Reads: source. Takes: time (a column), where.
-- Returns: that time in microseconds since 1970, or NULL.
SELECT {{ d.epoch_us("max(" ~ time.name ~ ")") }}
FROM {{ source }}
WHERE {{ is_real_time(d, comparable(d, time)) }}{{ " AND " ~ where if where }}
