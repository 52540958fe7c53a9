-- L1, the frequent items.
-- Reads: counts, items. Takes: carried (further columns of counts).
-- Returns: a level, as association/itemsets/levels/level describes it, whose parents are empty itemsets; and of
-- each item's segment: baskets, min_count.
SELECT items.id, items.root AS parent, CAST(NULL AS INTEGER) AS sibling, items.id AS last_item, counts.count, counts.item_bit,
{% for column in carried %}
    counts.{{ column }},
{% endfor %}
    items.code AS item_1, items.baskets, items.min_count
FROM {{ counts }} AS counts
JOIN {{ items }} AS items ON items.id = counts.id
WHERE counts.count >= items.min_count
