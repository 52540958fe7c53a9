-- L{{ size }}, the frequent itemsets of {{ size }} items. Each is the union of two in L{{ size - 1 }} that differ
-- only in the item that the search added last: its parent and its sibling.
-- Reads: counts (parent, sibling, count, flag), previous, items. Takes: size, first_id, most.
-- Returns: id, parent, sibling, last_item (an item id), count, flag (the algorithm's own),
-- item_1, item_2, ... (codes, ascending).
SELECT
    CAST({{ first_id - 1 }} + row_number() OVER (ORDER BY counts.parent, counts.sibling) AS INTEGER) AS id,
    counts.parent,
    counts.sibling,
    sibling.last_item,
    counts.count,
    counts.flag,
    least(parent.item_1, added.code) AS item_1,
{% for place in range(2, size) %}
    greatest(parent.item_{{ place - 1 }}, least(parent.item_{{ place }}, added.code)) AS item_{{ place }},
{% endfor %}
    greatest(parent.item_{{ size - 1 }}, added.code) AS item_{{ size }}
FROM (
{% for table in counts %}
    SELECT parent, sibling, count, flag FROM {{ table }} AS counts{{ " UNION ALL" if not loop.last }}
{% endfor %}
    LIMIT {{ most }}
) AS counts
JOIN {{ previous }} AS parent ON parent.id = counts.parent
JOIN {{ previous }} AS sibling ON sibling.id = counts.sibling
JOIN {{ items }} AS added ON added.id = sibling.last_item
