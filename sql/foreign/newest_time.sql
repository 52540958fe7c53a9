{% from "foreign/_macros.sql" import is_between, on_wire %}
-- The newest time among the rows that pass --where.
-- Reads: table. Takes: column, where, first_day and last_day (outside which a time stands for none).
-- Returns: that time.
SELECT {{ on_wire(column, "max(" ~ column.name ~ ")") }} AS newest
FROM {{ table }}
WHERE {{ is_between(column.name, first_day, last_day) }}{{ " AND " ~ where if where }}
