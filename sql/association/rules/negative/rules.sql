{% from "association/measures/_macros.sql" import is_confident %}
-- The rules A => not C, both ways round, for the pairs that meet significantly less than expected.
-- Reads: rare, tails (association/measures/statistics/fisher), sides (optional). Takes: log_alpha, min_confidence,
-- required.
-- Returns: antecedent, consequent, last_item, the three counts (of A and of not C), baskets, together,
-- expected, log_p, log_p_adjusted.
WITH avoiding AS (
    SELECT pair.*, tail.log_p, tail.log_p + pair.log_pairs AS log_p_adjusted
    FROM {{ rare }} AS pair
    JOIN {{ tails }} AS tail USING (count, antecedent_count, consequent_count, baskets)
    WHERE tail.log_p + pair.log_pairs <= {{ log_alpha }}
),
rules AS (
{% for left, right, left_count, right_count in [("last_item", "other_item", "first_count", "other_count"), ("other_item", "last_item", "other_count", "first_count")] %}
    SELECT {{ left }} AS antecedent, {{ right }} AS consequent, last_item, {{ left_count }} - together AS count,
        {{ left_count }} AS antecedent_count, baskets - {{ right_count }} AS consequent_count, baskets, min_count, together,
        CAST(first_count * other_count AS {{ d.double }}) / baskets AS expected, log_p, log_p_adjusted
    FROM avoiding{{ " UNION ALL" if loop.first }}
{% endfor %}
)
SELECT rule.*
FROM rules AS rule
{% if sides %}
JOIN (SELECT * FROM {{ sides }} WHERE first_outsider IS NULL) AS lhs ON lhs.id = rule.antecedent
JOIN (SELECT * FROM {{ sides }} WHERE may_be_consequent) AS rhs ON rhs.id = rule.consequent
{% endif %}
WHERE count >= min_count AND {{ is_confident("count", "antecedent_count", min_confidence) }}
    {{ "AND lhs.required + rhs.required = " ~ required if sides }}
