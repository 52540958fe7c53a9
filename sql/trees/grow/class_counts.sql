-- The weight of each class in each node of one depth.
-- Reads: records. Takes: is_weighted.
-- Returns: node, class, weight.
SELECT node, class, {{ "CAST(sum(weight) AS BIGINT)" if is_weighted else "count(*)" }} AS weight
FROM {{ records }}
GROUP BY node, class
