-- The threshold of each numeric split, as C4.5 states it: the largest value in all the training records that
-- is no more than the midpoint between the two sides.
-- Reads: branches, records (all of them). Takes: numbers (ids).
-- Returns: parent, threshold.
WITH splits AS (
    SELECT parent, attribute, CASE WHEN low / 2 + high / 2 < high THEN greatest(low / 2 + high / 2, low) ELSE low END AS middle
    FROM {{ branches }}
    WHERE code = 1 AND low IS NOT NULL
)
SELECT parent, threshold
FROM (
    SELECT parent,
        max(CASE WHEN parent IS NULL THEN number END) OVER (
            PARTITION BY attribute ORDER BY number, parent NULLS FIRST ROWS UNBOUNDED PRECEDING
        ) AS threshold
    FROM (
        SELECT attribute, middle AS number, parent FROM splits
    {% for id in numbers %}
        UNION ALL
        SELECT {{ id }}, number, NULL
        FROM (SELECT DISTINCT number_{{ id }} AS number FROM {{ records }} WHERE number_{{ id }} IS NOT NULL) AS numbers
    {% endfor %}
    ) AS together
) AS swept
WHERE parent IS NOT NULL
