-- Each rule's contingency table, with the number of baskets in which independent sides would meet as often as the
-- baskets' sizes make them. Small baskets give few chances to meet, so that number is usually lower.
-- Reads: rules (with adjusted_lift).
-- Returns: antecedent, consequent, and the four counts.
SELECT antecedent, consequent, count, antecedent_count, consequent_count,
    greatest(
        CAST(least(floor(adjusted_lift * antecedent_count * consequent_count / count + 0.5), baskets) AS BIGINT),
        antecedent_count + consequent_count - count
    ) AS baskets
FROM {{ rules }}
WHERE adjusted_lift > 1
