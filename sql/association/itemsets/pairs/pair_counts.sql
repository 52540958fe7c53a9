{% from "association/itemsets/pairs/_macros.sql" import pairs %}
-- The frequent pairs of siblings, counted from lists. A pair is one integer: a row for the lower id, and a
-- column for the higher, counted from the lower.
-- Reads: lists, bucket_counts (optional: only the pairs in its frequent buckets are counted).
-- Takes: scope, width, slots (optional: a bound on pair), buckets, min_count.
-- Returns: parent, sibling, count, item_bit (none).
{% set parent = scope.first_id ~ " + " ~ d.div("pair", width) %}
{% set frequent_buckets = "(SELECT low, bucket FROM " ~ bucket_counts ~ " WHERE bucket < " ~ buckets ~ ") AS frequent_bucket" if bucket_counts else none %}
{{ pairs(d, lists, scope, width, frequent_buckets, slots) }},
frequent AS (
    SELECT {{ d.mod("base + high", slots) if slots else "base + high" }} AS pair, count(*) AS count
    FROM pairs
{% if bucket_counts %}
    JOIN {{ frequent_buckets }} ON frequent_bucket.low = pairs.low AND frequent_bucket.bucket = (high & {{ buckets - 1 }})
{% endif %}
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
)
SELECT
    CAST({{ parent }} AS INTEGER) AS parent,
    CAST({{ parent }} + pair % {{ width }} AS INTEGER) AS sibling,
    count,
    CAST(NULL AS BIGINT) AS item_bit
FROM frequent
