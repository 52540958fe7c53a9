{% from "association/_macros.sql" import union_all %}
-- L{{ size }}, the frequent itemsets of {{ size }} items. Each is the union of two in L{{ size - 1 }} that differ
-- only in the item that the search added last: its parent and its sibling.
-- Reads: counts (parent, sibling, count, item_bit), previous, items. Takes: size, first_id, limit, carried (further
-- columns of counts), lists_items.
-- Returns: id, parent, sibling, last_item (an item id), count, item_bit (the algorithm's own), the carried columns,
-- and if it lists_items: item_1, item_2, ... (codes, ascending).
SELECT
    CAST({{ first_id - 1 }} + row_number() OVER (ORDER BY counts.parent, counts.sibling) AS INTEGER) AS id,
    counts.parent,
    counts.sibling,
    sibling.last_item,
    counts.count,
    counts.item_bit{% for column in carried %}, counts.{{ column }}{% endfor %}{{ "," if lists_items }}
{% if lists_items %}
    least(parent.item_1, added.code) AS item_1,
{% for position in range(2, size) %}
    greatest(parent.item_{{ position - 1 }}, least(parent.item_{{ position }}, added.code)) AS item_{{ position }},
{% endfor %}
    greatest(parent.item_{{ size - 1 }}, added.code) AS item_{{ size }}
{% endif %}
FROM (
    {{ union_all(counts) }}
    LIMIT {{ limit }}
) AS counts
JOIN {{ previous }} AS parent ON parent.id = counts.parent
JOIN {{ previous }} AS sibling ON sibling.id = counts.sibling
{% if lists_items %}
JOIN {{ items }} AS added ON added.id = sibling.last_item
{% endif %}
