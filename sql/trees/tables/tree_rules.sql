-- NAME_tree_rules. Of two bounds on the same side of one attribute, only the later and tighter is kept,
-- and X = a makes an earlier X <> b needless.
-- Reads: tree, attributes, distributions. Takes: may_retest (a path may test an attribute twice), has_scores.
-- Returns: conditions, prediction, count, coverage, confidence, lift, node_id, and score if has_scores.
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
    {%- if may_retest %},
        max(CASE WHEN tests.operator <> '<>' THEN tests.depth END) OVER (
            PARTITION BY path_nodes.leaf, tests.attribute_id, replace(tests.operator, '<>', '=')
        ) AS last_depth
    {%- endif %}

    FROM (SELECT node AS leaf, {{ d.unnest("path") }} AS node FROM {{ tree }} WHERE is_leaf) AS path_nodes
    JOIN tests ON tests.node = path_nodes.node
),
priors AS (
    SELECT root.count AS total, distribution.class AS label, distribution.probability AS share
    FROM (SELECT * FROM {{ distributions }} WHERE node_id = 1) AS distribution
    CROSS JOIN (SELECT count FROM {{ tree }} WHERE depth = 0) AS root
)
SELECT
    coalesce(paths.conditions, CAST({{ d.array([]) }} AS {{ d.array_type(d.text) }})) AS conditions,
    leaf.prediction,
    leaf.count,
    CAST(leaf.count AS {{ d.double }}) / priors.total AS coverage,
    leaf.probability AS confidence,
    leaf.probability / priors.share AS lift,
    leaf.node_id{{ ", leaf.score" if has_scores }}
FROM {{ tree }} AS leaf
JOIN priors ON priors.label = leaf.prediction
LEFT JOIN (
    SELECT leaf, {{ d.array_agg_ordered("condition", "depth") }} AS conditions
    FROM path_tests
    {{ "WHERE depth = coalesce(last_depth, depth)" if may_retest }}
    GROUP BY leaf
) AS paths ON paths.leaf = leaf.node
WHERE leaf.is_leaf
