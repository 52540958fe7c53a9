{% from "conditional/_words.sql" import pairs %}
-- Pairs are hashed into buckets; a frequent pair can only be in a frequent one (Park, Chen and Yu, 1995).
-- Reads: lists. Takes: packing, buckets, min_count.
-- Returns: bucket.
{{ pairs(d, lists, packing) }}
SELECT {{ d.remainder("pair", buckets) }} AS bucket
FROM pairs
GROUP BY 1
HAVING count(*) >= {{ min_count }}
