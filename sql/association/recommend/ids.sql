{% from "association/recommend/_macros.sql" import segment_key %}
-- The ids that a row of the source stands for: its item's, and its categories'. A segment without candidates of
-- its own has those of the model as a whole.
-- Reads: rows, names, details (optional). Takes: is_segmented.
-- Returns: segment (if any) and item (as the rows have them), id.
{% set segment = "segment, " if is_segmented else "" %}
WITH items AS (
    SELECT {{ segment }}item, CAST(item AS {{ d.text }}) AS name FROM (SELECT DISTINCT {{ segment }}item FROM {{ rows }} AS entry) AS items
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
SELECT {{ "meanings.segment, " if is_segmented }}meanings.item, names.id
FROM meanings
{% if is_segmented %}
LEFT JOIN (SELECT DISTINCT segment FROM {{ names }}) AS mined ON mined.segment = {{ segment_key(d, "meanings.segment") }}
{% endif %}
JOIN {{ names }} AS names ON names.name = meanings.name{{ " AND names.segment = coalesce(mined.segment, '')" if is_segmented }}
