-- Each itemset of one level without each of its items in turn.
-- Reads: level, previous and previous_subsets (none for L1). Takes: size.
-- Returns: id, count, position (of the item, in the order of the search), item (its id), subset, subset_count.
{% if previous %}
SELECT itemset.id, itemset.count, {{ size }} AS position, itemset.last_item AS item,
    parent.id AS subset, parent.count AS subset_count
FROM {{ level }} AS itemset
JOIN {{ previous }} AS parent ON parent.id = itemset.parent
UNION ALL
-- Without an earlier item, it is the parent without that item, extended by the last one.
SELECT itemset.id, itemset.count, shorter.position, shorter.item, subset.id, subset.count
FROM {{ previous_subsets }} AS shorter
JOIN {{ level }} AS itemset ON itemset.parent = shorter.id
JOIN {{ previous }} AS subset ON subset.parent = shorter.subset AND subset.last_item = itemset.last_item
{% else %}
SELECT id, count, 1 AS position, id AS item, parent AS subset, baskets AS subset_count
FROM {{ level }}
{% endif %}
