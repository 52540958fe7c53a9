{% from "conditional/_words.sql" import pairs %}
-- The frequent pairs of siblings, counted from lists. A pair is one integer: a row for the lower id, and a
-- column for the higher, counted from scope.least or else from the lower.
-- Reads: lists, full_buckets (optional). Takes: scope, width, slots (optional: a bound on pair), buckets, min_count.
-- Returns: parent, sibling, count, flag (none).
{% set parent = scope.first_id ~ " + " ~ d.quotient("pair", width) %}
{{ pairs(d, lists, scope, width, full_buckets, scope.least or "entry.low", slots) }},
frequent AS (
    SELECT {{ d.remainder("base + high", slots) if slots else "base + high" }} AS pair, count(*) AS count
    FROM pairs
{% if full_buckets %}
    JOIN {{ full_buckets }} AS suspect ON suspect.low = pairs.low AND suspect.bucket = (high & {{ buckets - 1 }})
{% endif %}
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
)
SELECT
    CAST({{ parent }} AS INTEGER) AS parent,
    CAST({{ scope.least or parent }} + pair % {{ width }} AS INTEGER) AS sibling,
    count,
    CAST(NULL AS BIGINT) AS flag
FROM frequent
