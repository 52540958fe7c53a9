-- The size of a tree.
-- Reads: tree.
-- Returns: nodes, leaves, depth.
SELECT count(*), count(CASE WHEN is_leaf THEN 1 END), max(depth) FROM {{ tree }}
