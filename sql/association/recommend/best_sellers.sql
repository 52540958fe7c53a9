{% from "association/recommend/_macros.sql" import name, segment_key %}
-- The model's frequent items, by how many baskets held them: in each segment, and in all together.
-- Reads: l1 (NAME_l1), details (optional). Takes: is_segmented.
-- Returns: segment (its key, or '' for all), sales_rank (1, 2, ...), name (the item as text), item, label.
SELECT segment, CAST(row_number() OVER (PARTITION BY segment ORDER BY baskets DESC, {{ name(d, "sold.item") }}) AS INTEGER) AS sales_rank,
    {{ name(d, "sold.item") }} AS name, sold.item, {{ "details.label" if details else "CAST(NULL AS " ~ d.text ~ ")" }} AS label
FROM (
    SELECT '' AS segment, item_1 AS item, sum(count) AS baskets FROM {{ l1 }} GROUP BY item_1
{% if is_segmented %}
    UNION ALL
    SELECT {{ segment_key(d, "segment") }}, item_1, count FROM {{ l1 }}
{% endif %}
) AS sold
{% if details %}
JOIN (SELECT item, label FROM {{ details }} WHERE level IS NULL) AS details ON details.item = sold.item
{% endif %}
