{% from "association/itemsets/_macros.sql" import joined_siblings %}
-- Pairs of siblings to count from masks.
-- Reads: extensions (a level, or association/itemsets/fpgrowth/extensions), subsets (a level to prune by; optional).
-- Takes: is_numbered.
-- Returns: prefix (which the two share), parent, parent_bit, sibling, item_bit; number (from 1).
SELECT p.parent AS prefix, p.id AS parent, p.item_bit AS parent_bit, q.id AS sibling, q.item_bit
    {{ ", CAST(" ~ d.row_number ~ " AS INTEGER) AS number" if is_numbered }}
{{ joined_siblings("(SELECT * FROM " ~ extensions ~ " WHERE item_bit IS NOT NULL)", extensions, subsets) }}
