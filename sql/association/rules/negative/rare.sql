{% from "association/measures/statistics/_macros.sql" import cells, margins %}
-- The pairs that may meet significantly less than expected: the chance of their very count is small enough.
-- Meeting rarely is the same as the first item often lacking the other, so those are the sides.
-- Reads: candidates, counts (of pairs). Takes: log_alpha.
-- Returns: the columns of candidates, together, and count, antecedent_count, consequent_count.
SELECT * FROM (
    SELECT candidate.*, coalesce(observed.count, 0) AS together, first_count - coalesce(observed.count, 0) AS count,
        first_count AS antecedent_count, baskets - other_count AS consequent_count
    FROM {{ candidates }} AS candidate
    LEFT JOIN {{ counts }} AS observed ON observed.parent = candidate.last_item AND observed.sibling = candidate.other_item
) AS pair
WHERE {{ margins(d) }} - {{ cells(d, "count") }} + log_pairs <= {{ log_alpha }} + 0.001
