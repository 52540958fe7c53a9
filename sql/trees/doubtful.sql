{% from "trees/_sweep.sql" import swept, after %}
-- The buckets that may hide the best cut. Entropy is concave, so no cut inside a bucket beats the best of its
-- corners, where each class lies wholly on one side. Most buckets lose even then, and need no sorting.
-- Reads: buckets, series. Takes: classes.
-- Returns: series, bucket.
WITH swept AS (
    {{ swept(d, buckets, series, classes) }}
),
targets AS (
    SELECT series, min(least(CASE WHEN is_allowed THEN after ELSE before END, before - price)) + max(known) * 1e-8 AS to_beat
    FROM swept
    GROUP BY series
)
SELECT DISTINCT series, bucket
FROM (
    SELECT series, bucket, to_beat
    {%- for class in range(classes) %},
        all_{{ class }}, below_{{ class }} - CASE WHEN (corner & {{ 2 ** class }}) = 0 THEN weight_{{ class }} ELSE 0 END AS corner_{{ class }}
    {%- endfor %}

    FROM swept
    JOIN targets USING (series)
    CROSS JOIN (VALUES {% for corner in range(2 ** classes) %}({{ corner }}){{ ", " if not loop.last }}{% endfor %}) AS corners (corner)
    WHERE low < top
) AS extremes
WHERE {{ after(d, classes, "corner") }} <= to_beat
