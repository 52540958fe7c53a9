{% from "association/_macros.sql" import union_all %}
{% from "association/baskets/_macros.sql" import each_word, item_bits, overlap %}
-- The closed or maximal sets, with their items decoded.
-- Reads: items, labels (optional), and either sets (association/itemsets/closed/unsubsumed) or levels (with
-- closures). Takes: is_segmented, layout (of a closure), max_size (optional).
-- Returns: size, count, baskets, items, and segment and labels if there are any.
{% set columns = {"item": "items", "label": "labels"} if labels else {"item": "items"} %}
WITH names AS (
    SELECT items.*{{ ", labels.label" if labels }}{{ ", " ~ item_bits(d, layout, "items.id") if levels }},
        row_number() OVER (ORDER BY items.code) AS position
    FROM {{ items }} AS items
{% if labels %}
    LEFT JOIN {{ labels }} AS labels ON labels.item = items.item
{% endif %}
),
sets AS {{ d.materialized }} (
{% if levels %}
    SELECT itemset.id, names.root, itemset.count, {{ each_word(layout, "itemset.closure#") }}
    FROM (
    {{ union_all(levels, "id, last_item, count, is_canonical, " ~ each_word(layout, "closure#")) }}
    ) AS itemset
    JOIN names ON names.id = itemset.last_item
    WHERE is_canonical
{% else %}
    SELECT * FROM {{ sets }}
{% endif %}
),
listed AS (
{% if d.has_list_select %}
    SELECT root, count{% for column, name in columns.items() %}, list_select(all_{{ name }}, positions) AS {{ name }}{% endfor %}

    FROM (
        SELECT sets.root, sets.count, lookup.*,
    {% if levels %}
            list_filter(all_positions, lambda nth: ({{ each_word(layout, "(closure# & bits#[nth])", " | ") }}) <> 0) AS positions
    {% else %}
            list_sort(list_select(positions_by_id, ids)) AS positions
    {% endif %}
        FROM sets
        CROSS JOIN (
            SELECT list(position ORDER BY position) AS all_positions, list(position ORDER BY id) AS positions_by_id
                {{- ", " ~ each_word(layout, "list(item_bit# ORDER BY position) AS bits#") if levels }}
                {%- for column, name in columns.items() %}, list({{ column }} ORDER BY position) AS all_{{ name }}{% endfor %}

            FROM names
        ) AS lookup
    )
{% else %}
    SELECT entry.root, entry.count{% for column, name in columns.items() %}, {{ d.array_agg_ordered("names." ~ column, "names.position") }} AS {{ name }}{% endfor %}

    {% if levels %}
    FROM sets AS entry
    JOIN names ON {{ overlap(layout, "entry.closure", "names.item_bit") }}
    {% else %}
    FROM (SELECT id, root, count, {{ d.unnest("ids") }} AS item FROM sets) AS entry
    JOIN names ON names.id = entry.item
    {% endif %}
    GROUP BY entry.id, entry.root, entry.count
{% endif %}
)
SELECT CAST({{ d.cardinality("items") }} AS INTEGER) AS size, count, baskets{{ ", segment" if is_segmented }}{{ ", labels" if labels }}, items
FROM listed
JOIN (SELECT DISTINCT root, baskets{{ ", segment" if is_segmented }} FROM names) AS segments ON segments.root = listed.root
{{ "WHERE " ~ d.cardinality("items") ~ " <= " ~ max_size if max_size }}
