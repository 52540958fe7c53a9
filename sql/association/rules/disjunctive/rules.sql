{% from "association/measures/_macros.sql" import is_confident %}
-- The confident rules A => B or C.
-- Reads: candidates, counts (of association/rules/disjunctive/set_items), l1. Takes: min_confidence.
-- Returns: antecedent, consequent and alternative (ascending), last_item, the three counts, baskets.
SELECT * FROM (
    SELECT candidate.antecedent,
        CASE WHEN p.item_1 < q.item_1 THEN p.id ELSE q.id END AS consequent,
        CASE WHEN p.item_1 < q.item_1 THEN q.id ELSE p.id END AS alternative,
        candidate.last_item,
        candidate.total - coalesce(candidate.overlap, whole.count, 0) AS count,
        candidate.antecedent_count,
        p.count + q.count - coalesce(pair.count, 0) AS consequent_count,
        p.baskets
    FROM {{ candidates }} AS candidate
    JOIN {{ l1 }} AS p ON p.id = candidate.last_item
    JOIN {{ l1 }} AS q ON q.id = candidate.other_item
    LEFT JOIN {{ counts }} AS whole ON whole.id = candidate.number
    LEFT JOIN {{ counts }} AS pair ON pair.id = candidate.pair_number
) AS rule
WHERE {{ is_confident("count", "antecedent_count", min_confidence) }}
