{% from "trees/grow/thresholds/_macros.sql" import best_of %}
-- The threshold with the highest information gain, among those that follow a bucket of any size.
-- Reads: boundaries (a list of tables), totals. Takes: numbers (ids).
-- Returns: the columns of sorted.
WITH allowed AS (
    SELECT node_attribute, last_rank AS left_rank, next_rank AS right_rank, known, left_weight, entropy_after, max_gain
    FROM (
{% for table in boundaries %}
        SELECT node_attribute, last_rank, next_rank, left_weight, entropy_after FROM {{ table }} AS boundaries WHERE is_allowed{{ " UNION ALL" if not loop.last }}
{% endfor %}
    ) AS thresholds
    JOIN {{ totals }} AS totals USING (node_attribute)
    WHERE entropy_after < max_gain
)
{{ best_of(d, "allowed", numbers | max + 1) }}
