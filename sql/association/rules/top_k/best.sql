{% from "association/_macros.sql" import union_all %}
{% from "association/rules/top_k/_macros.sql" import score %}
-- The best rules of each segment. Ties go to the more frequent, the shorter, and then by their items.
-- Reads: rules, itemsets. Takes: by, top, is_text, columns (those of rules).
-- Returns: those columns.
WITH scored AS (
    SELECT rule.*, {{ score(d, by) }} AS score
    FROM (
    {{ union_all(rules, columns | join(", ")) }}
    ) AS rule
),
-- Only these need their items compared.
contenders AS (
    SELECT * FROM (
        SELECT *, rank() OVER (PARTITION BY root ORDER BY score DESC NULLS LAST, count DESC) AS score_rank FROM scored
    ) AS ranked
    WHERE score_rank <= {{ top }}
)
SELECT {{ columns | join(", ") }}
FROM (
    SELECT rule.*, row_number() OVER (
        PARTITION BY rule.root
        ORDER BY rule.score_rank, lhs.size + rhs.size, rhs.size,
            {{ d.collate_binary("lhs.items", is_text) }}, {{ d.collate_binary("rhs.items", is_text) }}
    ) AS position
    FROM contenders AS rule
    JOIN {{ itemsets }} AS lhs ON lhs.id = rule.antecedent
    JOIN {{ itemsets }} AS rhs ON rhs.id = rule.consequent
) AS ranked
WHERE position <= {{ top }}
