-- How many of a customer's purchases lie in the same bucket of time as a typical one.
-- Reads: purchases. Takes: within.
-- Returns: that number.
SELECT CAST(coalesce(ceil(sum(size * size) / sum(size)), 0) AS BIGINT)
FROM (SELECT CAST(count(*) AS {{ d.double }}) AS size FROM {{ purchases }} GROUP BY owner, {{ d.div("time", within) }}) AS buckets
