-- The best candidate for each item, for one basket.
-- Reads: candidates (those that apply to it). Takes: limit, columns.
-- Returns: the columns, best first.
SELECT {{ columns | join(", ") }}
FROM (SELECT *, row_number() OVER (PARTITION BY name ORDER BY candidate) AS position FROM {{ candidates }} AS candidates) AS ranked
WHERE position = 1
ORDER BY candidate
LIMIT {{ limit }}
