{% from "association/measures/revenue/_macros.sql" import money %}
-- The rows whose money a user should hear of.
-- Reads: rows. Takes: factors.
-- Returns: how many have none, and how many have less than 0.
SELECT count(*) - count(money), count(CASE WHEN money < 0 THEN 1 END)
FROM (SELECT {{ money(d, factors) }} AS money FROM {{ rows }} AS entry WHERE item IS NOT NULL) AS entries
