{% from "association/measures/_formulas.sql" import support %}
-- Every frequent itemset, with its items decoded.
-- Reads: levels, items, labels (optional). Takes: is_segmented, with_metrics.
-- Returns: id, size, count, baskets, items, and segment and labels if there are any; with_metrics adds the
-- largest count of an item, and the expected shares of baskets with all and with none of the items, were they
-- independent.
{% set positions = range(1, levels | length + 1) %}
WITH itemsets AS (
{% for level in levels %}
{% set size = loop.index %}
    -- Short itemsets are padded with their first item.
    SELECT id, {{ size }} AS size, count,
        {%+ for position in positions %}item_{{ position if position <= size else 1 }} AS code_{{ position }}{{ ", " if not loop.last }}{% endfor %}

    FROM {{ level }}{{ " UNION ALL" if not loop.last }}
{% endfor %}
),
names AS (
    SELECT items.*, {{ "labels.label, " if labels }}l1.count, {{ support(d, "l1.count", "items.baskets") }} AS support
    FROM {{ levels[0] }} AS l1
    JOIN {{ items }} AS items ON items.id = l1.id
{% if labels %}
    JOIN {{ labels }} AS labels ON labels.item = items.item
{% endif %}
)
{% macro listed(column) -%}
{% set each %}{% for position in positions %}name_{{ position }}.{{ column }}{{ ", " if not loop.last }}{% endfor %}{% endset %}
{{ d.array_head(d.array([each]), "size") }}
{%- endmacro %}
SELECT
    itemsets.id, itemsets.size, itemsets.count, name_1.baskets,{{ " name_1.segment," if is_segmented }}
{% if labels %}
    {{ listed("label") }} AS labels,
{% endif %}
{% if with_metrics %}
    greatest(0{% for position in positions %}, name_{{ position }}.count{% endfor %}) AS largest_item_count,
    name_1.support
    {% for position in positions[1:] %}
        * CASE WHEN size >= {{ position }} THEN name_{{ position }}.support ELSE 1 END
    {% endfor %}
        AS expected_all,
    (1 - name_1.support)
    {% for position in positions[1:] %}
        * CASE WHEN size >= {{ position }} THEN 1 - name_{{ position }}.support ELSE 1 END
    {% endfor %}
        AS expected_none,
{% endif %}
    {{ listed("item") }} AS items
FROM itemsets
{% for position in positions %}
JOIN names AS name_{{ position }} ON name_{{ position }}.code = itemsets.code_{{ position }}
{% endfor %}
