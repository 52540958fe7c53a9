-- For each class: the rows that have it, those that it was predicted for, those that the tree got right, and
-- those that the majority did.
-- Reads: outcomes. Takes: is_text.
-- Returns: the class as text, and the four counts.
SELECT CAST(class AS {{ d.text }}){% for column in ("tested", "said", "found", "by_majority") %}, CAST(sum({{ column }}) AS BIGINT){% endfor %}

FROM (
    SELECT actual AS class, count AS tested, 0 AS said, CASE WHEN prediction = actual THEN count ELSE 0 END AS found,
        CASE WHEN majority = actual THEN count ELSE 0 END AS by_majority
    FROM {{ outcomes }} WHERE actual IS NOT NULL
    UNION ALL
    SELECT prediction, 0, count, 0, 0 FROM {{ outcomes }} WHERE actual IS NOT NULL
) AS counts
GROUP BY class
ORDER BY {{ d.collate_binary("counts.class", is_text) }}
