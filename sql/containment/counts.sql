{% from "containment/_words.sql" import held %}
-- How many baskets hold each set.
-- Takes: search.
-- Returns: id, count; no row for a set that none holds.
{{ held(d, search) }}
SELECT id, count(*) AS count FROM held GROUP BY id
