-- The size of a tree, and how many leaves at the maximum depth are impure and have enough records to be split.
-- Reads: tree. Takes: max_depth (optional), min_split (in records).
-- Returns: nodes, leaves, depth, such leaves.
SELECT count(*), count(CASE WHEN is_leaf THEN 1 END), max(depth),
{% if max_depth is none %}
    0
{% else %}
    count(CASE WHEN depth = {{ max_depth }} AND entropy > 0 AND count >= {{ min_split }} THEN 1 END)
{% endif %}
FROM {{ tree }}
