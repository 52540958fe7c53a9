-- NAME_attributes. Importance is an attribute's share of the gain of all splits, each weighted by its records.
-- Reads: attributes, tree, splits.
-- Returns: the columns of attributes, and importance.
WITH total_gain AS (
    SELECT split.attribute, sum(CAST(floor(split.gain * tree.weight / root.weight * {{ 2 ** 50 }}) AS BIGINT)) AS gain
    FROM (SELECT * FROM {{ splits }} WHERE is_chosen) AS split
    JOIN (SELECT node, weight FROM {{ tree }} WHERE NOT is_leaf) AS tree ON tree.node = split.node
    CROSS JOIN (SELECT weight FROM {{ tree }} WHERE depth = 0) AS root
    GROUP BY split.attribute
)
SELECT attribute.*, coalesce(CAST(total_gain.gain AS {{ d.double }}) / nullif(sum(total_gain.gain) OVER (), 0), 0) AS importance
FROM {{ attributes }} AS attribute
LEFT JOIN total_gain ON total_gain.attribute = attribute.attribute_id
