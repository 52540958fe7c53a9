-- How many baskets hold each item.
-- Reads: lists.
-- Returns: id, count, flag (none).
SELECT id, count(*) AS count, CAST(NULL AS BIGINT) AS flag
FROM (SELECT {{ d.unnest("ids") }} AS id FROM {{ lists }}) AS entries
GROUP BY id
