-- NAME_l{{ size }}.
-- Reads: itemsets (as published). Takes: size, is_segmented.
-- Returns: segment (if any), item_1, item_2, ..., count, support.
SELECT {{ "segment, " if is_segmented }}{% for position in range(1, size + 1) %}{{ d.element("items", position) }} AS item_{{ position }}, {% endfor %}count, support
FROM {{ itemsets }}
WHERE size = {{ size }}
