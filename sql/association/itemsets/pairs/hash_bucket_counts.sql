-- Hash-bucket counts (PCY): pairs counted in an array with few columns.
-- Each of the commonest ids has a column of its own. The others share as many again, and a frequent pair
-- can only be in a frequent bucket. DuckDB only.
-- Reads: lists. Takes: scope, buckets (a power of 2), slots, min_count.
-- Returns: low, bucket (from `buckets` on, an id's own), count.
{% set width = 2 * buckets %}
{% set column = "CASE WHEN id > " ~ scope.max_id ~ " THEN id - " ~ (scope.max_id + 1 - buckets) ~ " ELSE id & " ~ (buckets - 1) ~ " END" %}
WITH lists AS {{ d.materialized if scope.is_small }} (
    -- An id becomes its row and its column in one number, and they still sort the same.
    SELECT list_transform(ids, lambda id: {{ d.unsigned("(id - " ~ scope.first_id ~ ") * " ~ width ~ " + " ~ column) }}) AS cells
    FROM {{ lists }}
    {{ d.optimization_fence }}
),
firsts AS (
    SELECT low, low & ~{{ d.unsigned(width - 1) }} AS base, cells FROM (SELECT unnest(cells) AS low, cells FROM lists)
)
SELECT CAST({{ scope.first_id }} + slot // {{ width }} AS INTEGER) AS low, CAST(slot % {{ width }} AS INTEGER) AS bucket, count
FROM (
    SELECT {{ d.mod("base | (high & " ~ d.unsigned(width - 1) ~ ")", slots) }} AS slot, count(*) AS count
    FROM (SELECT low, base, unnest(cells) AS high FROM firsts)
    WHERE low < high
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
)
