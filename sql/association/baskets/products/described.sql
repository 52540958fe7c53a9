{% from "association/baskets/_macros.sql" import counts_as_item %}
-- Each item, with its most frequent text for each role. A product table is matched by trimmed text.
-- Reads: facts (of the source), listed (those of a product table; optional). Takes: roles, item_rule.
-- Returns: item, is_listed, and for each role its text and a rival (another that it has, or NULL).
{% macro text(column) %}{{ d.collate_binary(d.nullif_blank("CAST(" ~ column ~ " AS " ~ d.text ~ ")"), true) }}{% endmacro %}
WITH items AS (
    SELECT item, {{ text("item") }} AS listed_as
    FROM (SELECT DISTINCT item FROM {{ facts }} WHERE {{ counts_as_item(d, item_rule) }}) AS items
)
{% for role in roles %}
, ranked_{{ loop.index }} AS (
    SELECT item, said, row_number() OVER (PARTITION BY item ORDER BY sum(entries) DESC, said) AS place
    FROM (
        SELECT {{ text("item") if role.is_listed else "item" }} AS item, {{ text(role.name) }} AS said, entries
        FROM {{ listed if role.is_listed else facts }}
    ) AS facts
    WHERE said IS NOT NULL
    GROUP BY item, said
)
{% endfor %}
SELECT items.item, {{ "listed.item IS NOT NULL" if listed else "false" }} AS is_listed
{%- for role in roles %},
    role_{{ loop.index }}.said AS {{ role.name }}, role_{{ loop.index }}.rival AS {{ role.rival }}
{%- endfor %}

FROM items
{% if listed %}
LEFT JOIN (SELECT DISTINCT {{ text("item") }} AS item FROM {{ listed }}) AS listed ON listed.item = items.listed_as
{% endif %}
{% for role in roles %}
LEFT JOIN (
    SELECT item, min(CASE WHEN place = 1 THEN said END) AS said, min(CASE WHEN place = 2 THEN said END) AS rival
    FROM ranked_{{ loop.index }}
    GROUP BY item
) AS role_{{ loop.index }} ON role_{{ loop.index }}.item = items.{{ "listed_as" if role.is_listed else "item" }}
{% endfor %}
