{% from "trees/grow/thresholds/_macros.sql" import entropy_after, thresholds_between %}
-- The buckets that may have the best threshold inside them. A corner of a bucket puts each of its classes
-- wholly on one side. Entropy is concave, so no threshold inside a bucket leaves less of it than the best corner
-- does. A bucket is ruled out if even that is more than a threshold between two buckets leaves.
-- Reads: buckets, totals. Takes: classes.
-- Returns: node_attribute, bucket.
WITH thresholds AS (
    {{ thresholds_between(d, buckets, totals, classes, rows_per_weight) }}
),
bounds AS (
    SELECT node_attribute,
        min(least(CASE WHEN is_allowed THEN entropy_after ELSE entropy_before END, entropy_before - mdl_penalty))
            + max(known) * 1e-8 AS upper_bound
    FROM thresholds
    GROUP BY node_attribute
)
SELECT DISTINCT node_attribute, bucket
FROM (
    SELECT node_attribute, bucket, upper_bound
    {%- for class in range(classes) %},
        known_{{ class }}, left_{{ class }} - CASE WHEN (corner & {{ 2 ** class }}) = 0 THEN weight_{{ class }} ELSE 0 END AS corner_{{ class }}
    {%- endfor %}

    FROM thresholds
    JOIN bounds USING (node_attribute)
    CROSS JOIN (VALUES {% for corner in range(2 ** classes) %}({{ corner }}){{ ", " if not loop.last }}{% endfor %}) AS corners (corner)
    WHERE first_rank < last_rank
) AS bucket_corners
WHERE {{ entropy_after(d, classes, "corner") }} <= upper_bound
