{% from "association/rules/top_k/_macros.sql" import score %}
-- The best rules of each segment. Ties go to the more frequent, the shorter, and then by their items.
-- Reads: rules, itemsets. Takes: by, top, is_text, columns (those of rules).
-- Returns: those columns.
WITH scored AS (
    SELECT rule.*, {{ score(d, by) }} AS score
    FROM (
{% for table in rules %}
        SELECT {{ columns | join(", ") }} FROM {{ table }} AS rules{{ " UNION ALL" if not loop.last }}
{% endfor %}
    ) AS rule
),
-- Only these need their items compared.
contenders AS (
    SELECT * FROM (
        SELECT *, rank() OVER (PARTITION BY root ORDER BY score DESC NULLS LAST, count DESC) AS rough_place FROM scored
    ) AS ranked
    WHERE rough_place <= {{ top }}
)
SELECT {{ columns | join(", ") }}
FROM (
    SELECT rule.*, row_number() OVER (
        PARTITION BY rule.root
        ORDER BY rule.rough_place, lefts.size + rights.size, rights.size,
            {{ d.collate_binary("lefts.items", is_text) }}, {{ d.collate_binary("rights.items", is_text) }}
    ) AS place
    FROM contenders AS rule
    JOIN {{ itemsets }} AS lefts ON lefts.id = rule.antecedent
    JOIN {{ itemsets }} AS rights ON rights.id = rule.consequent
) AS ranked
WHERE place <= {{ top }}
