{% from "conditional/_words.sql" import pairs %}
-- Each id's partners are hashed into a few buckets. A frequent pair can only be in a frequent bucket
-- (Park, Chen and Yu, 1995).
-- Reads: lists. Takes: scope, buckets (for each id; a power of 2), slots (for all), min_count.
-- Returns: low, bucket.
{{ pairs(d, lists, scope, buckets, slots=slots) }}
SELECT CAST({{ scope.first_id }} + {{ d.quotient("slot", buckets) }} AS INTEGER) AS low, CAST(slot % {{ buckets }} AS INTEGER) AS bucket
FROM (
    SELECT {{ d.remainder("base + (high & " ~ d.unsigned(buckets - 1) ~ ")", slots) }} AS slot
    FROM pairs
    GROUP BY 1
    HAVING count(*) >= {{ min_count }}
) AS frequent
