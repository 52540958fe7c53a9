{% from "trees/grow/_macros.sql" import row_weight_of_columns %}
{% from "trees/grow/thresholds/_macros.sql" import entropy_after %}
-- The threshold that follows each bucket, and the entropy that it leaves.
-- Reads: buckets, totals, parents (the candidates that the buckets are parts of; optional). Takes: classes,
-- rows_per_weight.
-- Returns: node_attribute, bucket, first_rank, last_rank, next_rank, by class weight_0, ... (in the bucket) and
-- left_0, ... (up to its end), left_weight, entropy_after, is_allowed.
WITH running AS (
    SELECT *, lead(first_rank) OVER (PARTITION BY parent ORDER BY first_rank) AS next_rank
    {%- for class in range(classes) %},
        sum(weight_{{ class }}) OVER (PARTITION BY parent ORDER BY first_rank ROWS UNBOUNDED PRECEDING) AS left_{{ class }}
    {%- endfor %}

    FROM {{ buckets }} AS buckets
),
sides AS (
    SELECT running.bucket, running.first_rank, running.last_rank,
    {% if parents %}
        whole.node_attribute, coalesce(running.next_rank, whole.next_rank) AS next_rank
    {% else %}
        parent AS node_attribute, next_rank
    {% endif %}
    {% for class in range(classes) %}
        , running.weight_{{ class }}, running.left_{{ class }}{{ " + whole.before_" ~ class if parents }} AS left_{{ class }}
    {% endfor %}
    FROM running
    {% if parents %}
    JOIN {{ parents }} AS whole ON whole.bucket = running.parent
    {% endif %}
)
{% set left_weight %}({% for class in range(classes) %}left_{{ class }}{{ " + " if not loop.last }}{% endfor %}){% endset %}
SELECT sides.*, {{ left_weight }} AS left_weight, {{ entropy_after(d, classes, "left") }} AS entropy_after,
    {{ row_weight_of_columns(d, rows_per_weight, "left", left_weight) }} BETWEEN min_side_weight AND known_rows - min_side_weight AS is_allowed
FROM sides
JOIN {{ totals }} AS totals ON totals.node_attribute = sides.node_attribute
