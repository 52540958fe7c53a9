-- What a tree that was stored without NAME_distributions knows of them: the share of each node's majority.
-- Reads: tree.
-- Returns: node_id, class_id, class, probability.
SELECT node_id, dense_rank() OVER (ORDER BY prediction) AS class_id, prediction AS class, probability FROM {{ tree }}
