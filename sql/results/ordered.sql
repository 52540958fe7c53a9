{% from "reading/_words.sql" import first_rows %}
-- A result's rows, best first.
-- Reads: rows. Takes: columns, order, limit (optional).
-- Returns: those columns.
SELECT {{ columns | join(", ") }}
FROM {{ rows }} AS source
{{ first_rows(d, order, limit) }}
