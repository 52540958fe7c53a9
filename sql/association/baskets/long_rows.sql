-- A row per basket and item. An empty list still gives a row, so that its basket counts.
-- Reads: source. Takes: keys, item, is_list, carried (columns and their roles).
-- Returns: basket_1, basket_2, ..., the roles, item.
SELECT
{% for key in keys %}
    {{ key }} AS basket_{{ loop.index }},
{% endfor %}
{% for column, role in carried %}
    {{ column }} AS {{ role }},
{% endfor %}
    {{ d.unnest_outer(item) if is_list else item }} AS item
FROM {{ source }}
