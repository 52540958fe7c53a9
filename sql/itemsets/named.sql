-- Every frequent itemset, with its items decoded.
-- Reads: levels, items. Takes: baskets, with_chances.
-- Returns: id, parent, last_item, size, count, items; with_chances adds the largest count of an item,
-- and the chances that a basket holds all and none of the items if they are independent.
{% set places = range(1, levels | length + 1) %}
WITH itemsets AS (
{% for level in levels %}
{% set size = loop.index %}
    -- Short itemsets are padded with their first item.
    SELECT id, parent, last_item, {{ size }} AS size, count,
        {%+ for place in places %}item_{{ place if place <= size else 1 }} AS code_{{ place }}{{ ", " if not loop.last }}{% endfor %}

    FROM {{ level }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
),
names AS (
    SELECT items.code, items.item, single.count, CAST(single.count AS {{ d.double }}) / {{ baskets }} AS support
    FROM {{ levels[0] }} AS single
    JOIN {{ items }} AS items ON items.id = single.id
)
{% set every_item %}{% for place in places %}name_{{ place }}.item{{ ", " if not loop.last }}{% endfor %}{% endset %}
SELECT
    itemsets.id, itemsets.parent, itemsets.last_item, itemsets.size, itemsets.count,
{% if with_chances %}
    greatest(0{% for place in places %}, name_{{ place }}.count{% endfor %}) AS largest_item_count,
    name_1.support
    {% for place in places[1:] %}
        * CASE WHEN size >= {{ place }} THEN name_{{ place }}.support ELSE 1 END
    {% endfor %}
        AS chance_of_all,
    (1 - name_1.support)
    {% for place in places[1:] %}
        * CASE WHEN size >= {{ place }} THEN 1 - name_{{ place }}.support ELSE 1 END
    {% endfor %}
        AS chance_of_none,
{% endif %}
    {{ d.first(d.list([every_item]), "size") }} AS items
FROM itemsets
{% for place in places %}
JOIN names AS name_{{ place }} ON name_{{ place }}.code = itemsets.code_{{ place }}
{% endfor %}
