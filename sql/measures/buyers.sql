{% from "containment/_words.sql" import held %}
-- How many different customers have a basket that holds each set.
-- Takes: search (in evidence/buyers).
-- Returns: id, customers; no row for a set with none.
{{ held(d, search, ["customer"]) }}
SELECT id, count(DISTINCT customer) AS customers FROM held GROUP BY id
