{% from "output/_macros.sql" import first_rows %}
-- A result's rows, best first.
-- Reads: table. Takes: order, limit (optional), columns (by default all).
-- Returns: those columns.
SELECT {{ columns | default(["*"]) | join(", ") }}
FROM {{ table }} AS source
{{ first_rows(d, order, limit) }}
