{% from "association/baskets/_macros.sql" import key %}
-- The rows of some baskets.
-- Reads: rows, baskets. Takes: keys.
-- Returns: the columns of rows.
SELECT * FROM {{ rows }} AS entry JOIN {{ baskets }} AS baskets USING ({{ key(keys) }})
