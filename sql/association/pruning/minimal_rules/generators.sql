-- The generators of all sizes.
-- Reads: levels, l1.
-- Returns: root, baskets, mask, closure, count, size.
SELECT l1.parent AS root, l1.baskets, generator.mask, generator.closure, generator.count, generator.size
FROM (
{% for level in levels %}
    SELECT last_item, mask, closure, count, {{ loop.index }} AS size FROM {{ level }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
) AS generator
JOIN {{ l1 }} AS l1 ON l1.id = generator.last_item
