-- The confusion matrix among the commonest classes. The rest are one class, NULL.
-- Reads: confusion. Takes: classes (how many).
-- Returns: actual, prediction (both as text), count.
WITH cells AS (
    SELECT CAST(actual AS {{ d.text }}) AS actual, CAST(prediction AS {{ d.text }}) AS prediction, count
    FROM {{ confusion }}
),
kept AS (
    SELECT class
    FROM (SELECT actual AS class, count FROM cells UNION ALL SELECT prediction, 0 FROM cells) AS seen
    GROUP BY class
    ORDER BY sum(count) DESC, {{ d.collate_binary("class", true) }}
    LIMIT {{ classes }}
)
SELECT truth.class AS actual, said.class AS prediction, CAST(sum(cells.count) AS BIGINT) AS count
FROM cells
LEFT JOIN kept AS truth ON truth.class = cells.actual
LEFT JOIN kept AS said ON said.class = cells.prediction
GROUP BY truth.class, said.class
