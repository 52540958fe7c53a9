-- The branches of the chosen splits. Each leads to a new node.
-- Reads: splits, contingency and thresholds (either is optional). Takes: first_node, distributes_missing.
-- Returns: node, parent, attribute, code (for a threshold 1 is at most, 2 is above), left_rank and right_rank
-- (of the values on either side of a threshold), share (of the parent's records that have a value).
WITH chosen AS (SELECT node, attribute FROM {{ splits }} WHERE is_chosen),
branches AS (
{% if contingency %}
    SELECT node, attribute, code, CAST(NULL AS INTEGER) AS left_rank, CAST(NULL AS INTEGER) AS right_rank,
        CAST(sum(weight) AS {{ d.double }}) AS weight
    FROM {{ contingency }} AS contingency
    JOIN chosen USING (node, attribute)
    {{ "WHERE code <> 0" if distributes_missing }}
    GROUP BY node, attribute, code
{% endif %}
{% if thresholds %}
    {{ "UNION ALL" if contingency }}
    SELECT node, attribute, side.code, left_rank, right_rank, CASE WHEN side.code = 1 THEN left_weight ELSE known - left_weight END AS weight
    FROM {{ thresholds }} AS thresholds
    JOIN chosen USING (node, attribute)
    CROSS JOIN (VALUES (1), (2)) AS side (code)
{% endif %}
)
SELECT CAST({{ first_node - 1 }} + row_number() OVER (ORDER BY branches.node, code) AS INTEGER) AS node, branches.node AS parent,
    attribute, code, left_rank, right_rank, {{ "weight / sum(weight) OVER (PARTITION BY branches.node)" if distributes_missing else "1" }} AS share
FROM branches
