-- How many baskets hold each item.
-- Reads: lists.
-- Returns: id, count, item_bit (none).
SELECT id, count(*) AS count, CAST(NULL AS BIGINT) AS item_bit
FROM (SELECT {{ d.unnest("ids") }} AS id FROM {{ lists }}) AS entries
GROUP BY id
