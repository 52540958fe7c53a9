{% from "association/baskets/_macros.sql" import has_key, key %}
-- The rows with the customer as their key, so that a customer counts as a basket does elsewhere.
-- Reads: rows. Takes: keys (of a basket whose rows all take its earliest time; 0 if each keeps its own), roles.
-- Returns: basket_1, time, the roles, item.
SELECT customer AS basket_1,
    {{ "CASE WHEN " ~ has_key(keys) ~ " THEN min(time) OVER (PARTITION BY " ~ key(keys) ~ ") ELSE time END" if keys else "time" }} AS time,
    {% for role in roles %}{{ role }}, {% endfor %}item
FROM {{ rows }}
