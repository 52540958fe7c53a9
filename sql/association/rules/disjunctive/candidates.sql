{% from "association/measures/_macros.sql" import is_confident %}
-- Two frequent extensions of one antecedent, neither confident, whose counts would be if they never overlapped.
-- Reads: subsets, sides (optional). Takes: min_confidence, first_too_long (an id; optional), required, limit.
-- Returns: number, pair_number, antecedent, antecedent_count, itemset (with the commoner), the two items
-- (last_item, other_item), their two counts added (total), overlap (where the three together are frequent).
WITH weak AS (
    SELECT subsets.*{{ ", lhs.required AS required_left, rhs.required" if sides }}
    FROM {{ subsets }} AS subsets
{% if sides %}
    JOIN (SELECT * FROM {{ sides }} WHERE first_outsider IS NULL) AS lhs ON lhs.id = subsets.subset
    JOIN (SELECT * FROM {{ sides }} WHERE may_be_consequent) AS rhs ON rhs.id = subsets.item
{% endif %}
    WHERE subset > 0{{ " AND subset < " ~ first_too_long if first_too_long }}
        AND NOT {{ is_confident("count", "subset_count", min_confidence) }}
),
pairs AS (
    SELECT p.subset AS antecedent, p.subset_count AS antecedent_count, p.id AS itemset, p.item AS last_item,
        q.item AS other_item, p.count + q.count AS total, whole.count AS overlap
    FROM (SELECT * FROM weak WHERE {{ is_confident("2 * count", "subset_count", min_confidence) }}) AS p
    JOIN weak AS q ON q.subset = p.subset
    LEFT JOIN {{ subsets }} AS whole ON whole.subset = p.id AND whole.item = q.item
    WHERE (q.count < p.count OR (q.count = p.count AND q.item < p.item))
        AND {{ is_confident("(p.count + q.count - coalesce(whole.count, 0))", "p.subset_count", min_confidence) }}
        {{ "AND p.required_left + p.required + q.required = " ~ required if sides }}
    LIMIT {{ limit }}
)
SELECT CAST({{ d.row_number }} AS INTEGER) AS number,
    CAST(-dense_rank() OVER (ORDER BY last_item, other_item) AS INTEGER) AS pair_number, pairs.*
FROM pairs
