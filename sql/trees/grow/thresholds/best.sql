{% from "trees/grow/thresholds/_macros.sql" import best_of, bucket, class_weights, ranks, thresholds_between %}
-- The threshold with the highest information gain, for each numeric attribute in each open node. Of equal ones
-- the lowest wins. Candidate buckets are taken apart into their values, and the others stay whole.
-- Reads: totals, buckets, candidates (optional), records. Takes: numbers (ids), classes, is_weighted.
-- Returns: node, attribute, left_rank and right_rank (of the values on either side), known (the weight that has
-- a value), left_weight, entropy_after, weighted_gain (net of the MDL penalty).
WITH grouped AS (
    SELECT node_attribute, first_rank, last_rank{% for class in range(classes) %}, weight_{{ class }}{% endfor %}

    FROM {{ buckets }} AS buckets
    WHERE NOT EXISTS (
        SELECT 1 FROM {{ candidates }} AS candidate
        WHERE candidate.node_attribute = buckets.node_attribute AND candidate.bucket = buckets.bucket
    )
    UNION ALL
    SELECT ranks.node_attribute, value_rank, value_rank, {{ class_weights(classes, "weight") }}
    FROM {{ ranks(records, numbers, is_weighted) }}
    JOIN (
        SELECT node_attribute, min_rank, bucket_width FROM {{ totals }}
        WHERE node_attribute IN (SELECT node_attribute FROM {{ candidates }})
    ) AS totals ON totals.node_attribute = ranks.node_attribute
    JOIN {{ candidates }} AS candidate ON candidate.node_attribute = ranks.node_attribute AND candidate.bucket = {{ bucket(d) }}
    GROUP BY ranks.node_attribute, value_rank
),
allowed AS (
    SELECT node_attribute, last_rank AS left_rank, next_rank AS right_rank, known, left_weight, entropy_after,
        entropy_before - mdl_penalty AS max_gain
    FROM (
    {{ thresholds_between(d, "grouped", totals, classes, rows_per_weight) }}
    ) AS thresholds
    WHERE is_allowed
)
{{ best_of(d, "allowed", numbers | max + 1) }}
