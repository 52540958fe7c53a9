-- The ids that a row of the source stands for: its item's, and its categories'.
-- Reads: rows, names, details (optional). Takes: is_segmented.
-- Returns: segment (if any) and item (as the rows have them), root (a number for the segment), id.
{% set segment = "segment, " if is_segmented else "" %}
WITH items AS (
    SELECT {{ segment }}item, CAST(item AS {{ d.text }}) AS name FROM (SELECT DISTINCT {{ segment }}item FROM {{ rows }}) AS items
),
meanings AS (
    SELECT * FROM items
{% if details %}
    UNION ALL
    SELECT {{ segment }}items.item, {{ d.unnest("details.categories") }}
    FROM items
    JOIN {{ details }} AS details ON CAST(details.item AS {{ d.text }}) = items.name
{% endif %}
)
SELECT {{ "meanings.segment, " if is_segmented }}meanings.item, dense_rank() OVER (ORDER BY names.segment) AS root, names.id
FROM meanings
JOIN {{ names }} AS names ON names.name = meanings.name{{ " AND names.segment = CAST(meanings.segment AS " ~ d.text ~ ")" if is_segmented }}
