-- NAME_l{{ size }}.
-- Reads: itemsets (as published). Takes: size.
-- Returns: item_1, item_2, ..., count, support.
SELECT {% for place in range(1, size + 1) %}{{ d.element("items", place) }} AS item_{{ place }}, {% endfor %}count, support
FROM {{ itemsets }}
WHERE size = {{ size }}
