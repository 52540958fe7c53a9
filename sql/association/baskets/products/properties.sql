{% from "association/baskets/_macros.sql" import counts_as_item %}
-- Each item, with its most frequent text for each role. A product table is matched by trimmed text.
-- Reads: value_counts (of the source), product_table (those of a product table; optional). Takes: roles, item_rule.
-- Returns: item, is_listed, and for each role its text and a runner_up (another that it has, or NULL).
{% macro text(column) %}{{ d.collate_binary(d.nullif_blank("CAST(" ~ column ~ " AS " ~ d.text ~ ")"), true) }}{% endmacro %}
WITH items AS (
    SELECT item, {{ text("item") }} AS listed_as
    FROM (SELECT DISTINCT item FROM {{ value_counts }} WHERE {{ counts_as_item(d, item_rule) }}) AS items
)
{% for role in roles %}
, ranked_{{ loop.index }} AS (
    SELECT item, text_value, row_number() OVER (PARTITION BY item ORDER BY sum(entries) DESC, text_value) AS position
    FROM (
        SELECT {{ text("item") if role.is_listed else "item" }} AS item, {{ text(role.name) }} AS text_value, entries
        FROM {{ product_table if role.is_listed else value_counts }}
    ) AS value_counts
    WHERE text_value IS NOT NULL
    GROUP BY item, text_value
)
{% endfor %}
SELECT items.item, {{ "product_table.item IS NOT NULL" if product_table else "false" }} AS is_listed
{%- for role in roles %},
    role_{{ loop.index }}.text_value AS {{ role.name }}, role_{{ loop.index }}.runner_up AS {{ role.runner_up }}
{%- endfor %}

FROM items
{% if product_table %}
LEFT JOIN (SELECT DISTINCT {{ text("item") }} AS item FROM {{ product_table }}) AS product_table ON product_table.item = items.listed_as
{% endif %}
{% for role in roles %}
LEFT JOIN (
    SELECT item, min(CASE WHEN position = 1 THEN text_value END) AS text_value, min(CASE WHEN position = 2 THEN text_value END) AS runner_up
    FROM ranked_{{ loop.index }}
    GROUP BY item
) AS role_{{ loop.index }} ON role_{{ loop.index }}.item = items.{{ "listed_as" if role.is_listed else "item" }}
{% endfor %}
