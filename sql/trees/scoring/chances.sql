{% from "trees/_macros.sql" import listed %}
-- The smoothed share of some classes at each node. It starts as their share at the root. Each test on the way
-- changes it by what it changes the plain share, times n / (n + smoothing) for the n records that were split.
-- Reads: nodes, class_counts. Takes: classes, smoothings (in records), unit.
-- Returns: node, class, smoothing, chance, weight (the class's).
WITH shares AS (
    SELECT node.node, node.parent, node.weight AS total, wanted.class, coalesce(counted.weight, 0) AS weight,
        CAST(coalesce(counted.weight, 0) AS {{ d.double }}) / node.weight AS share
    FROM {{ nodes }} AS node
    CROSS JOIN {{ listed(classes, "wanted", "class") }}
    LEFT JOIN {{ class_counts }} AS counted ON counted.node = node.node AND counted.class = wanted.class
),
changes AS (
    -- Integers add up the same in any order.
    SELECT child.node, child.class, smoothing, CAST(floor({{ 2 ** 60 }} * coalesce(
        (child.share - parent.share) * parent.total / (parent.total + CAST(smoothing AS BIGINT) * {{ unit }}), child.share
    )) AS BIGINT) AS change
    FROM shares AS child
    LEFT JOIN shares AS parent ON parent.node = child.parent AND parent.class = child.class
    CROSS JOIN {{ listed(smoothings, "smoothings", "smoothing") }}
),
sums AS (
    SELECT paths.node, class, smoothing, greatest(CAST(sum(change) AS {{ d.double }}) / {{ 2 ** 60 }}, 0) AS chance
    FROM (SELECT node, {{ d.unnest("path") }} AS ancestor FROM {{ nodes }}) AS paths
    JOIN changes ON changes.node = paths.ancestor
    GROUP BY paths.node, class, smoothing
)
SELECT node, class, smoothing, chance, weight
FROM sums
JOIN shares USING (node, class)
