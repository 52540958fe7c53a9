{% from "trees/grow/thresholds/_macros.sql" import class_weights %}
-- The weight of each class in each part of a candidate bucket; or, for the parts that are candidates in turn,
-- at each of their values.
-- Reads: values (from candidate_values), candidates (among the parts; optional). Takes: classes, is_weighted, parts.
-- Returns: the columns of buckets.
SELECT {{ "bucket" if candidates else d.div("bucket", parts) }} AS parent, bucket, min(value_rank) AS first_rank, max(value_rank) AS last_rank,
    {{ class_weights(d, classes, is_weighted) }}
FROM {{ values }} AS candidate_values
{% if candidates %}
JOIN (SELECT bucket FROM {{ candidates }}) AS candidate USING (bucket)
{% endif %}
GROUP BY bucket{{ ", value_rank" if candidates }}
