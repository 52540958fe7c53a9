-- The counted itemsets that may stay: frequent in their own segment, and with no item beside its category.
-- Only the last two items need that check, since the parent and the sibling passed it.
-- Reads: counts, previous, singles (L1), related and floors (optional; a higher least count for each root).
-- Returns: parent, sibling, count, flag.
SELECT counts.*
FROM (
{% for table in counts %}
    SELECT parent, sibling, count, flag FROM {{ table }} AS counts{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS counts
JOIN {{ previous }} AS parent ON parent.id = counts.parent
JOIN {{ singles }} AS single ON single.id = parent.last_item
{% if floors %}
LEFT JOIN {{ floors }} AS floors ON floors.root = single.parent
{% endif %}
{% if related %}
JOIN {{ previous }} AS sibling ON sibling.id = counts.sibling
LEFT JOIN {{ related }} AS related ON related.low = parent.last_item AND related.high = sibling.last_item
{% endif %}
WHERE counts.count >= {{ "coalesce(floors.count, single.min_count)" if floors else "single.min_count" }}
{{ "AND related.low IS NULL" if related }}
