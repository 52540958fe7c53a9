-- The threshold of each numeric split, as C4.5 states it: the largest value in all the training records that
-- is no more than the midpoint between the two sides. It is looked for in two stages, by blocks of codes.
-- Reads: branches, values.
-- Returns: parent, threshold.
{% set block = 1024 %}
WITH splits AS (
    SELECT branch.parent, branch.attribute,
        CASE WHEN low.number / 2 + high.number / 2 < high.number
            THEN greatest(low.number / 2 + high.number / 2, low.number) ELSE low.number
        END AS middle
    FROM {{ branches }} AS branch
    JOIN {{ values }} AS low ON low.attribute = branch.attribute AND low.code = {{ d.quotient("branch.low", 2) }}
    JOIN {{ values }} AS high ON high.attribute = branch.attribute AND high.code = {{ d.quotient("branch.high", 2) }}
    WHERE branch.code = 1
),
blocks AS (
    SELECT split.parent, split.attribute, split.middle, max({{ d.quotient("(first.code - 1)", block) }}) AS block
    FROM splits AS split
    JOIN (SELECT * FROM {{ values }} WHERE code % {{ block }} = 1) AS first ON first.attribute = split.attribute
    WHERE first.number <= split.middle
    GROUP BY split.parent, split.attribute, split.middle
)
SELECT blocks.parent, max(inside.number) AS threshold
FROM {{ values }} AS inside
JOIN blocks ON blocks.attribute = inside.attribute AND blocks.block = {{ d.quotient("(inside.code - 1)", block) }}
WHERE inside.number <= blocks.middle
GROUP BY blocks.parent
