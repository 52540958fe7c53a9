-- Integers for the items of the offers. Those that only rare rules hold come first.
-- Reads: offers.
-- Returns: segment, name, id.
SELECT segment, name, CAST(row_number() OVER (ORDER BY max(count), segment, name) AS INTEGER) AS id
FROM (
    SELECT segment, name, count FROM {{ offers }}
    UNION ALL
    SELECT segment, {{ d.unnest("CAST(antecedent AS " ~ d.array_type(d.text) ~ ")") }}, count FROM {{ offers }}
) AS mentions
GROUP BY segment, name
