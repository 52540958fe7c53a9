{% from "association/itemsets/pairs/_macros.sql" import pairs %}
-- The frequent pairs of siblings, counted from lists. A pair is one integer: a row for the lower id, and a
-- column for the higher, counted from the lower.
-- Reads: lists, bucket_counts (optional: only the pairs in its frequent buckets are counted).
-- Takes: scope, width, slots (optional: a bound on pair), is_triangle, is_clustered, buckets, min_count,
-- partition and partitions.
-- Returns: parent, sibling, count, item_bit (none).
{% set frequent_buckets = "(SELECT low, bucket FROM " ~ bucket_counts ~ " WHERE bucket < " ~ buckets ~ ") AS frequent_bucket" if bucket_counts else none %}
{{ pairs(d, lists, scope, width, frequent_buckets, slots, is_triangle, partition, partitions, is_clustered) }},
frequent AS (
    SELECT {{ d.mod("base + high", slots) if slots else "base + high" }} AS pair, count(*) AS count
    FROM pairs
{% if bucket_counts %}
    JOIN {{ frequent_buckets }}
        ON frequent_bucket.low * {{ buckets }} + frequent_bucket.bucket = pairs.low * {{ buckets }} + (high & {{ buckets - 1 }})
{% endif %}
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
)
SELECT
{% if is_triangle %}
    CAST({{ scope.first_id }} + CASE WHEN pair_row + pair_column < {{ width }} THEN pair_row ELSE {{ width - 1 }} - pair_row END AS INTEGER) AS parent,
    CAST({{ scope.first_id }} + CASE WHEN pair_row + pair_column < {{ width }} THEN pair_row ELSE 0 END + pair_column AS INTEGER) AS sibling,
{% else %}
    CAST({{ scope.first_id }} + pair_row AS INTEGER) AS parent,
    CAST({{ scope.first_id }} + pair_row + pair_column AS INTEGER) AS sibling,
{% endif %}
    count,
    CAST(NULL AS BIGINT) AS item_bit
FROM (SELECT {{ d.div("pair", width) }} AS pair_row, pair % {{ width }} AS pair_column, count FROM frequent) AS cells
