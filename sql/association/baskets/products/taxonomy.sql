-- The taxonomy. What each item stands for in a basket: itself, and each of its categories.
-- Reads: paths. Takes: levels (how many).
-- Returns: item, name.
SELECT item, CAST(item AS {{ d.text }}) AS name FROM {{ paths }}
{% for level in range(1, levels + 1) %}
UNION ALL
SELECT item, name_{{ level }} FROM {{ paths }} WHERE name_{{ level }} IS NOT NULL
{% endfor %}
