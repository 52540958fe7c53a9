-- Pairs of siblings to count from masks. One subset is checked, which is the whole prune for three items.
-- Reads: extensions (a level, or association/itemsets/fpgrowth/extensions), level (none for L1). Takes: is_numbered.
-- Returns: prefix (which the two share), parent, parent_bit, sibling, item_bit; number (from 1).
SELECT p.parent AS prefix, p.id AS parent, p.item_bit AS parent_bit, q.id AS sibling, q.item_bit
    {{ ", CAST(" ~ d.row_number ~ " AS INTEGER) AS number" if is_numbered }}
FROM (SELECT * FROM {{ extensions }} WHERE item_bit IS NOT NULL) AS p
JOIN {{ extensions }} AS q ON q.parent = p.parent AND p.id < q.id
{% if level %}
JOIN {{ level }} AS subset ON subset.parent = p.sibling AND subset.sibling = q.sibling
{% endif %}
