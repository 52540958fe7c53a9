{% from "association/baskets/_macros.sql" import counts_as_item %}
-- Every item, and its position among those that a rule names.
-- Reads: rows. Takes: item_rule, names.
-- Returns: item, entries, position (from 0; NULL if it is not named).
SELECT item, entries,
    CASE CAST(item AS {{ d.text }}){% for name in names %} WHEN {{ name }} THEN {{ loop.index0 }}{% endfor %} END AS position
FROM (SELECT item, count(*) AS entries FROM {{ rows }} GROUP BY item {{ d.optimization_fence }}) AS items
WHERE {{ counts_as_item(d, item_rule) }}
