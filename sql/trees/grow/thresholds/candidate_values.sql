{% from "trees/grow/thresholds/_macros.sql" import bucket, ranks %}
-- The values inside the candidate buckets. Each such bucket is cut into parts of equal width, and the number of
-- a part is `parts` times that of its bucket, and then some.
-- Reads: records, ranges, candidates. Takes: numbers (ids), is_weighted, parts.
-- Returns: bucket (the part), value_rank, class, weight (if is_weighted).
SELECT CAST(bucket_offset AS BIGINT) * {{ parts }} + ((CAST(value_rank AS BIGINT) * {{ parts }}) >> width_bits) AS bucket, value_rank, class{{ ", weight" if is_weighted }}
FROM {{ ranks(records, ranges, numbers, is_weighted) }}
JOIN (SELECT bucket FROM {{ candidates }}) AS candidate ON candidate.bucket = {{ bucket }}
