{% from "association/baskets/_macros.sql" import counts_as_item %}
-- Integers for the items that may be frequent.
-- An item is another item in each segment, so one search covers them all.
-- Reads: counts, segments and taxonomy (optional). Takes: item_rule, baskets, min_count (0 for all
-- items), rarest_first.
-- Returns: segment (if any), item, code (its position in ascending order), id (its position in the order of the
-- search), and of its segment: root (the id of the empty itemset, 0 or less), baskets, min_count.
{% set segment = "segment, " if segments else "" %}
{% set root = "root, " if segments else "" %}
{% set ascending = d.collate_binary("item", item_rule.is_text or taxonomy) %}
WITH counted AS (
    SELECT * FROM {{ counts }}
    {{ "WHERE entries >= " ~ min_count if not taxonomy }}
    {{ d.optimization_fence }}
),
common AS (
{% if taxonomy %}
    SELECT {{ segment }}taxonomy.name AS item, sum(entries) AS entries
    FROM counted
    JOIN {{ taxonomy }} AS taxonomy ON taxonomy.item = counted.item
    GROUP BY {{ segment }}taxonomy.name
    HAVING sum(entries) >= {{ min_count }}
{% else %}
    SELECT * FROM counted WHERE {{ counts_as_item(d, item_rule) }}
{% endif %}
)
SELECT
    {{ segment }}item,
    CAST(row_number() OVER (ORDER BY {{ root }}{{ ascending }}) AS INTEGER) AS code,
    CAST(row_number() OVER (ORDER BY {{ root }}{{ "entries, " if rarest_first }}{{ ascending }}) AS INTEGER) AS id,
{% if segments %}
    root, baskets, min_count
FROM common
JOIN (SELECT * FROM {{ segments }} WHERE is_mined) AS segments USING (segment)
{{ "WHERE entries >= min_count" if min_count }}
{% else %}
    0 AS root, CAST({{ baskets }} AS BIGINT) AS baskets, CAST({{ min_count }} AS BIGINT) AS min_count
FROM common
{% endif %}
