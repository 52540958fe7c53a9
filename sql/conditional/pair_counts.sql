{% from "conditional/_words.sql" import pairs %}
-- The frequent pairs of siblings, counted from lists.
-- Reads: lists, full_buckets (optional). Takes: packing, slots (optional: a bound on pair), buckets, min_count.
-- Returns: parent, sibling, count, flag (none).
{{ pairs(d, lists, packing) }},
frequent AS (
    SELECT {{ d.remainder("pair", slots) if slots else "pair" }} AS pair, count(*) AS count
    FROM pairs
{% if full_buckets %}
    JOIN {{ full_buckets }} AS full_bucket ON full_bucket.bucket = {{ d.remainder("pair", buckets) }}
{% endif %}
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
)
{% set parent = packing.first_id ~ " + " ~ d.quotient("pair", packing.span) %}
SELECT
    CAST({{ parent }} AS INTEGER) AS parent,
    CAST({{ parent }} + pair % {{ packing.span }} AS INTEGER) AS sibling,
    count,
    CAST(NULL AS BIGINT) AS flag
FROM frequent
