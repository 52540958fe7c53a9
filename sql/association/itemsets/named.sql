-- Every frequent itemset, with its items decoded.
-- Reads: levels, items, labels (optional). Takes: is_segmented, with_chances.
-- Returns: id, size, count, baskets, items, and segment and labels if there are any; with_chances adds the
-- largest count of an item, and the chances that a basket holds all and none of the items if they are independent.
{% set places = range(1, levels | length + 1) %}
WITH itemsets AS (
{% for level in levels %}
{% set size = loop.index %}
    -- Short itemsets are padded with their first item.
    SELECT id, {{ size }} AS size, count,
        {%+ for place in places %}item_{{ place if place <= size else 1 }} AS code_{{ place }}{{ ", " if not loop.last }}{% endfor %}

    FROM {{ level }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
),
names AS (
    SELECT items.*, {{ "labels.label, " if labels }}single.count, CAST(single.count AS {{ d.double }}) / items.baskets AS support
    FROM {{ levels[0] }} AS single
    JOIN {{ items }} AS items ON items.id = single.id
{% if labels %}
    JOIN {{ labels }} AS labels ON labels.item = items.item
{% endif %}
)
{% macro listed(column) -%}
{% set each %}{% for place in places %}name_{{ place }}.{{ column }}{{ ", " if not loop.last }}{% endfor %}{% endset %}
{{ d.array_head(d.array([each]), "size") }}
{%- endmacro %}
SELECT
    itemsets.id, itemsets.size, itemsets.count, name_1.baskets,{{ " name_1.segment," if is_segmented }}
{% if labels %}
    {{ listed("label") }} AS labels,
{% endif %}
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
    {{ listed("item") }} AS items
FROM itemsets
{% for place in places %}
JOIN names AS name_{{ place }} ON name_{{ place }}.code = itemsets.code_{{ place }}
{% endfor %}
