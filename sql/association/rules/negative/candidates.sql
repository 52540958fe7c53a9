-- The pairs that are common enough for it to be significant if they never met. With counts a and c, the
-- chance of that is at least exp(-a * c / (baskets - a - c + 1)).
-- Reads: groups. Takes: log_alpha, limit.
-- Returns: last_item and other_item, first_count and other_count, baskets, min_count, log_pairs.
{% macro may_be_significant(a, c, n="baskets", log_pairs="log_pairs") -%}
{{ a }} * {{ c }} >= ({{ log_pairs }} - ({{ log_alpha }})) * ({{ n }} - {{ a }} - {{ c }} + 1)
{%- endmacro %}
WITH common AS (SELECT * FROM {{ groups }} WHERE {{ may_be_significant("count", "largest_count") }})
SELECT p.id AS last_item, q.id AS other_item, p.count AS first_count, q.count AS other_count,
    p.baskets, p.min_count, p.log_pairs
FROM common AS p
JOIN common AS q ON q.group_id = p.group_id
WHERE p.id < q.id AND {{ may_be_significant("p.count", "q.count", "p.baskets", "p.log_pairs") }}
LIMIT {{ limit }}
