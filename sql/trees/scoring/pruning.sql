-- Which nodes become leaves at the chosen size.
-- Reads: gains. Takes: min_gain.
-- Returns: node, is_pruned.
SELECT node, gain < {{ min_gain }} AS is_pruned FROM {{ gains }}
