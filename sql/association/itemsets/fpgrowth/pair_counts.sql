{% from "association/itemsets/fpgrowth/_macros.sql" import pairs %}
-- The frequent pairs of siblings, counted from lists. A pair is one integer: a row for the lower id, and a
-- column for the higher, counted from the lower.
-- Reads: lists, folded (optional: only the pairs in its frequent buckets are counted).
-- Takes: scope, width, slots (optional: a bound on pair), buckets, min_count.
-- Returns: parent, sibling, count, flag (none).
{% set parent = scope.first_id ~ " + " ~ d.div("pair", width) %}
{% set suspects = "(SELECT low, bucket FROM " ~ folded ~ " WHERE bucket < " ~ buckets ~ ") AS suspect" if folded else none %}
{{ pairs(d, lists, scope, width, suspects, slots) }},
frequent AS (
    SELECT {{ d.mod("base + high", slots) if slots else "base + high" }} AS pair, count(*) AS count
    FROM pairs
{% if folded %}
    JOIN {{ suspects }} ON suspect.low = pairs.low AND suspect.bucket = (high & {{ buckets - 1 }})
{% endif %}
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
)
SELECT
    CAST({{ parent }} AS INTEGER) AS parent,
    CAST({{ parent }} + pair % {{ width }} AS INTEGER) AS sibling,
    count,
    CAST(NULL AS BIGINT) AS flag
FROM frequent
