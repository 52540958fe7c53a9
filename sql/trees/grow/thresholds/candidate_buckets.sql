{% from "trees/_macros.sql" import listed %}
{% from "trees/grow/thresholds/_macros.sql" import entropy_after %}
-- The buckets that may have the best threshold inside them. A corner of a bucket puts each of its classes
-- wholly on one side. Entropy is concave, so no threshold inside a bucket leaves less of it than the best corner
-- does. A bucket is ruled out if even that is more than a threshold between two buckets leaves.
-- Reads: boundaries, shared_boundaries (the same, for all threads to work on), totals. Takes: classes.
-- Returns: node_attribute, bucket, first_rank, last_rank, next_rank, by class before_0, ... (left of the bucket).
WITH bounds AS (
    SELECT totals.*, least(coalesce(lowest.entropy_after, max_gain), max_gain) + known * 1e-8 AS upper_bound
    FROM {{ totals }} AS totals
    LEFT JOIN (
        SELECT node_attribute, min(entropy_after) AS entropy_after FROM {{ boundaries }} WHERE is_allowed GROUP BY node_attribute
    ) AS lowest ON lowest.node_attribute = totals.node_attribute
)
SELECT node_attribute, bucket, first_rank, last_rank, next_rank
{%- for class in range(classes) %}, left_{{ class }} - weight_{{ class }} AS before_{{ class }}{% endfor %}

FROM {{ boundaries }}
WHERE bucket IN (
    SELECT bucket
    FROM (
        SELECT bucket, upper_bound
        {%- for class in range(classes) %},
            known_{{ class }}, left_{{ class }} - CASE WHEN (corner & {{ 2 ** class }}) = 0 THEN weight_{{ class }} ELSE 0 END AS corner_{{ class }}
        {%- endfor %}

        FROM {{ shared_boundaries }} AS boundaries
        JOIN bounds USING (node_attribute)
        CROSS JOIN {{ listed(range(2 ** classes), "corners", "corner") }}
        WHERE first_rank < last_rank
    ) AS bucket_corners
    WHERE {{ entropy_after(d, classes, "corner") }} <= upper_bound
)
