-- Integers for the items of the candidates. Those that only rare rules hold come first.
-- Reads: candidates.
-- Returns: segment, name, id.
SELECT segment, name, CAST(row_number() OVER (ORDER BY max(count) NULLS FIRST, segment, name) AS INTEGER) AS id
FROM (
    SELECT segment, name, count FROM {{ candidates }}
    UNION ALL
    SELECT segment, {{ d.unnest("CAST(antecedent AS " ~ d.array_type(d.text) ~ ")") }}, count FROM {{ candidates }}
) AS mentions
GROUP BY segment, name
