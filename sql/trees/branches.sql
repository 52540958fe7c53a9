-- The branches of the splits that were taken. Each leads to a new node.
-- Reads: scores, counts and cuts (either is optional). Takes: first_node, shares_missing.
-- Returns: node, parent, attribute, code (for a threshold 1 is at most, 2 is above), low and high (the
-- cells on either side of a threshold), share (of the parent's records that have a value).
WITH chosen AS (SELECT node, attribute FROM {{ scores }} WHERE is_chosen),
branches AS (
{% if counts %}
    SELECT node, attribute, code, CAST(NULL AS INTEGER) AS low, CAST(NULL AS INTEGER) AS high,
        CAST(sum(weight) AS {{ d.double }}) AS weight
    FROM {{ counts }} AS counts
    JOIN chosen USING (node, attribute)
    {{ "WHERE code <> 0" if shares_missing }}
    GROUP BY node, attribute, code
{% endif %}
{% if cuts %}
    {{ "UNION ALL" if counts }}
    SELECT node, attribute, side.code, low, high, CASE WHEN side.code = 1 THEN below ELSE known - below END AS weight
    FROM {{ cuts }} AS cuts
    JOIN chosen USING (node, attribute)
    CROSS JOIN (VALUES (1), (2)) AS side (code)
{% endif %}
)
SELECT CAST({{ first_node - 1 }} + row_number() OVER (ORDER BY branches.node, code) AS INTEGER) AS node, branches.node AS parent,
    attribute, code, low, high, {{ "weight / sum(weight) OVER (PARTITION BY branches.node)" if shares_missing else "1" }} AS share
FROM branches
