{% from "association/baskets/onehot/_macros.sql" import is_present %}
-- For each one-hot cell, its column's name if the item is present.
-- Reads: cells (row_id, name, cell). Takes: cell (that column, described), rule, carried.
-- Returns: row_id, the carried columns, name.
SELECT row_id, {% for column in carried %}{{ column }}, {% endfor %}CASE WHEN {{ is_present(d, cell, rule) }} THEN name END AS name
FROM {{ cells }}
