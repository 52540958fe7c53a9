-- Those of some items that were frequent, and the categories of all of them.
-- Reads: l1 (NAME_l1), details (optional). Takes: items.
-- Returns: each, as text.
SELECT CAST(item_1 AS {{ d.text }}) FROM {{ l1 }} WHERE CAST(item_1 AS {{ d.text }}) IN ({{ items | join(", ") }})
{% if details %}
UNION
SELECT {{ d.unnest("categories") }} FROM {{ details }} WHERE CAST(item AS {{ d.text }}) IN ({{ items | join(", ") }})
{% endif %}
