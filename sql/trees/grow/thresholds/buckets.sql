{% from "trees/grow/thresholds/_macros.sql" import bucket, class_weights, ranks %}
-- The weight of each class in each bucket, which is a range of neighbouring values.
-- Reads: records, ranges. Takes: numbers (ids), classes, is_weighted.
-- Returns: parent (the search that it is a part of), bucket, first_rank, last_rank, weight_0, weight_1, ...
SELECT search.node_attribute AS parent, buckets.*
FROM (
    SELECT {{ bucket }} AS bucket, min(value_rank) AS first_rank, max(value_rank) AS last_rank, {{ class_weights(d, classes, is_weighted) }}
    FROM {{ ranks(records, ranges, numbers, is_weighted) }}
    GROUP BY 1
) AS buckets
JOIN (
    SELECT node_attribute, first_bucket, {{ d.unnest(d.generate_series("buckets - 1")) }} AS nth FROM {{ ranges }}
) AS search ON search.first_bucket + search.nth = buckets.bucket
