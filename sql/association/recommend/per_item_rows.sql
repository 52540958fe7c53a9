{% from "association/baskets/_macros.sql" import counts_as_item %}
{% from "association/recommend/_macros.sql" import name %}
-- Each item as a basket of its own: the items of some rows, or else all that the model knows.
-- Reads: rows or l1, details (optional), segments (optional: each item in every mined one). Takes: item_rule and
-- has_segment (of the rows), segment (optional: only this one of the segments).
-- Returns: basket_1 and item (both the item), for_label, segment (if any).
WITH items AS (
{% if rows %}
    SELECT DISTINCT item{{ ", segment" if has_segment }} FROM {{ rows }}
    WHERE {{ counts_as_item(d, item_rule) }}{{ " AND segment IS NOT NULL" if has_segment }}
{% elif details %}
    SELECT item FROM {{ details }} WHERE level IS NULL
{% else %}
    SELECT DISTINCT item_1 AS item FROM {{ l1 }}
{% endif %}
)
SELECT items.item AS basket_1, items.item, {{ "details.label" if details else "CAST(NULL AS " ~ d.text ~ ")" }} AS for_label
    {{- ", segment" if has_segment or segments }}
FROM items
{% if details %}
LEFT JOIN (SELECT item, label FROM {{ details }} WHERE level IS NULL) AS details ON {{ name(d, "details.item") }} = {{ name(d, "items.item") }}
{% endif %}
{% if segments %}
CROSS JOIN (
    SELECT segment FROM {{ segments }} WHERE is_mined{{ " AND CAST(segment AS " ~ d.text ~ ") = " ~ segment if segment }}
) AS segments
{% endif %}
