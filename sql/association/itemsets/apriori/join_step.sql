-- The join step of apriori-gen: two itemsets of L{{ size - 1 }} that share all but their last item make a candidate of {{ size }}.
-- Reads: previous. Takes: size, is_segmented.
-- Returns: parent and sibling (the ids of the two), item_1, item_2, ...
SELECT p.id AS parent, q.id AS sibling,
    {%+ for position in range(1, size) %}p.item_{{ position }}, {% endfor %}q.item_{{ size - 1 }} AS item_{{ size }}
FROM {{ previous }} AS p
JOIN {{ previous }} AS q
    ON {{ "p.parent = q.parent AND " if is_segmented }}{% for position in range(1, size - 1) %}p.item_{{ position }} = q.item_{{ position }} AND {% endfor %}p.item_{{ size - 1 }} < q.item_{{ size - 1 }}
