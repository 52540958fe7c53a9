{% from "trees/_sweep.sql" import cells, class_weights, bucket %}
-- The weight of each class in each run of neighbouring values.
-- Reads: records, series. Takes: numbers (ids), classes, is_weighted.
-- Returns: series, bucket, low and top (its first and last cell), weight_0, weight_1, ...
SELECT series, {{ bucket(d) }} AS bucket, min(cell) AS low, max(cell) AS top, {{ class_weights(classes, "weight") }}
FROM {{ cells(records, numbers, is_weighted) }}
JOIN {{ series }} AS totals USING (series)
GROUP BY 1, 2
