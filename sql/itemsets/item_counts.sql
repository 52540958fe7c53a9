-- How many baskets hold each item.
-- Reads: lists.
-- Returns: id, count.
SELECT id, count(*) AS count
FROM (SELECT {{ d.unnest("ids") }} AS id FROM {{ lists }}) AS entries
GROUP BY id
