-- NAME_tree_rules. Of two bounds on the same side of one attribute, only the later and tighter is kept.
-- Reads: tree, attributes, classes, records (all of them, at the root). Takes: has_thresholds.
-- Returns: conditions, prediction, count, coverage, confidence, lift, node_id.
WITH tests AS (
    SELECT tree.node, tree.depth, tree.attribute_id, tree.operator,
        CASE
            WHEN tree.operator <> 'IS NULL' THEN tree.attribute || ' ' || tree.operator || ' ' || tree.value
            WHEN attribute.other_column IS NULL THEN tree.attribute || ' IS NULL'
            ELSE '(' || attribute.attribute || ') IS NULL'
        END AS condition
    FROM {{ tree }} AS tree
    JOIN {{ attributes }} AS attribute ON attribute.attribute_id = tree.attribute_id
),
path_tests AS (
    SELECT path_nodes.leaf, tests.depth, tests.condition
    {%- if has_thresholds %},
        max(tests.depth) OVER (PARTITION BY path_nodes.leaf, tests.attribute_id, tests.operator) AS last_depth
    {%- endif %}

    FROM (SELECT node AS leaf, {{ d.unnest("path") }} AS node FROM {{ tree }} WHERE is_leaf) AS path_nodes
    JOIN tests ON tests.node = path_nodes.node
),
priors AS (
    SELECT classes.label, CAST(class_counts.records AS {{ d.double }}) / sum(class_counts.records) OVER () AS share, sum(class_counts.records) OVER () AS total
    FROM (SELECT class, count(*) AS records FROM {{ records }} GROUP BY class) AS class_counts
    JOIN {{ classes }} AS classes ON classes.class = class_counts.class
)
SELECT
    coalesce(paths.conditions, CAST({{ d.array([]) }} AS {{ d.array_type(d.text) }})) AS conditions,
    leaf.prediction,
    leaf.count,
    CAST(leaf.count AS {{ d.double }}) / priors.total AS coverage,
    leaf.probability AS confidence,
    leaf.probability / priors.share AS lift,
    leaf.node_id
FROM {{ tree }} AS leaf
JOIN priors ON priors.label = leaf.prediction
LEFT JOIN (
    SELECT leaf, {{ d.array_agg_ordered("condition", "depth") }} AS conditions
    FROM path_tests
    {{ "WHERE depth = last_depth" if has_thresholds }}
    GROUP BY leaf
) AS paths ON paths.leaf = leaf.node
WHERE leaf.is_leaf
