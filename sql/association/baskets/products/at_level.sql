{% from "association/baskets/_macros.sql" import key %}
-- The rows, with each item's value of --level as the item.
-- Reads: rows, properties. Takes: keys, carried (the roles that describe a row), roles (those that describe an item).
-- Returns: the key, all those roles, item.
SELECT {{ key(keys, "entry") }}
    {%- for role in carried %}, entry.{{ role }}{% endfor %}{% for role in roles %}, properties.{{ role }}{% endfor %},
    properties.level AS item
FROM {{ rows }} AS entry
LEFT JOIN {{ properties }} AS properties ON properties.item = entry.item
