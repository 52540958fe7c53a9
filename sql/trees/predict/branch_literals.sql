{% from "trees/_macros.sql" import decimal_as_text %}
-- A tree's branches, to be written into a query.
-- Reads: branches.
-- Returns: their columns, with exact as text.
SELECT depth, parent_id, node_id, attribute_id, code, word, number, {{ decimal_as_text(d, "exact") }}, share
FROM {{ branches }} AS branches
ORDER BY node_id
