-- The items of each different set.
-- Reads: sides.
-- Returns: id, size, item.
SELECT id, {{ d.cardinality("ids") }} AS size, {{ d.unnest("ids") }} AS item
FROM (SELECT DISTINCT id, ids FROM {{ sides }}) AS sets
