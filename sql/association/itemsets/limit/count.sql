{% from "association/_macros.sql" import union_all %}
-- How many itemsets have been counted.
-- Reads: counts.
-- Returns: that number.
SELECT count(*) FROM (
    {{ union_all(counts, "parent") }}
) AS counts
