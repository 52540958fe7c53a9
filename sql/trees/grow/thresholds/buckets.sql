{% from "trees/grow/thresholds/_macros.sql" import bucket, class_weights, ranks %}
-- The weight of each class in each bucket, which is a range of neighbouring values.
-- Reads: records, totals. Takes: numbers (ids), classes, is_weighted.
-- Returns: node_attribute, bucket, first_rank, last_rank, weight_0, weight_1, ...
SELECT node_attribute, {{ bucket(d) }} AS bucket, min(value_rank) AS first_rank, max(value_rank) AS last_rank,
    {{ class_weights(classes, "weight") }}
FROM {{ ranks(records, numbers, is_weighted) }}
JOIN {{ totals }} AS totals USING (node_attribute)
GROUP BY 1, 2
