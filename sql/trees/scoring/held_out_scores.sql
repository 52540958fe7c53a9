{% from "trees/_macros.sql" import listed %}
-- Where the held-out records stop in each fold's tree, and their scores, for each size and smoothing. A size
-- is a min_gain: a split stays if it, or one below it, gains that much. No size takes the first split from
-- the tree of all records. A record that lacks a value counts in part at each node that it reaches.
-- Reads: nodes, gains, chances, reached (class counts). Takes: positive, min_gains.
-- Returns: root, min_gain, smoothing, score, positives, negatives.
WITH arrived AS (
    SELECT node.node, node.parent, {{ d.element("node.path", 1) }} AS root, counted.positives, counted.negatives
    FROM {{ nodes }} AS node
    JOIN (
        SELECT node, sum(CASE WHEN class = {{ positive }} THEN weight ELSE 0 END) AS positives,
            sum(CASE WHEN class = {{ positive }} THEN 0 ELSE weight END) AS negatives
        FROM {{ reached }}
        GROUP BY node
    ) AS counted ON counted.node = node.node
    WHERE {{ d.element("node.path", 1) }} > 1
),
stopped AS (
    SELECT arrived.node, root, min_gain
    {%- for side in ("positives", "negatives") %},
        greatest(arrived.{{ side }} - CASE WHEN own.gain >= min_gain THEN coalesce(passed.{{ side }}, 0) ELSE 0 END, 0) AS {{ side }}
    {%- endfor %}

    FROM arrived
    LEFT JOIN (
        SELECT parent, sum(positives) AS positives, sum(negatives) AS negatives FROM arrived GROUP BY parent
    ) AS passed ON passed.parent = arrived.node
    LEFT JOIN {{ gains }} AS own ON own.node = arrived.node
    LEFT JOIN {{ gains }} AS above ON above.node = arrived.parent
    CROSS JOIN (
        SELECT min_gain FROM {{ listed(min_gains, "sizes", "min_gain") }} WHERE min_gain <= (SELECT max(gain) FROM {{ gains }} WHERE node = 1)
    ) AS sizes
    WHERE arrived.parent IS NULL OR above.gain >= min_gain
)
SELECT root, min_gain, smoothing, chance AS score, positives, negatives
FROM stopped
JOIN {{ chances }} AS chances ON chances.node = stopped.node
WHERE positives + negatives > 0
