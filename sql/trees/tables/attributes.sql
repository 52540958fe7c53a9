-- NAME_attributes. Importance is an attribute's share of the gain of all splits, each weighed by its records.
-- Reads: attributes, tree, scores.
-- Returns: the columns of attributes, and importance.
WITH earned AS (
    SELECT score.attribute, sum(CAST(floor(score.gain * tree.count / root.count * {{ 2 ** 50 }}) AS BIGINT)) AS gain
    FROM (SELECT * FROM {{ scores }} WHERE is_chosen) AS score
    JOIN (SELECT node, count FROM {{ tree }} WHERE NOT is_leaf) AS tree ON tree.node = score.node
    CROSS JOIN (SELECT count FROM {{ tree }} WHERE depth = 0) AS root
    GROUP BY score.attribute
)
SELECT attribute.*, coalesce(CAST(earned.gain AS {{ d.double }}) / nullif(sum(earned.gain) OVER (), 0), 0) AS importance
FROM {{ attributes }} AS attribute
LEFT JOIN earned ON earned.attribute = attribute.attribute_id
