{% from "trees/_macros.sql" import decimal_as_text %}
-- A tree's branches, to be written into a query.
-- Reads: branches.
-- Returns: their columns, with decimal_value as text.
SELECT depth, parent_id, node_id, attribute_id, code, text_value, double_value, {{ decimal_as_text(d, "decimal_value") }}, share, operator
FROM {{ branches }} AS branches
ORDER BY node_id
