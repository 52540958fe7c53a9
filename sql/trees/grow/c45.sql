{% from "trees/grow/_macros.sql" import choose_highest_score %}
-- C4.5's choice of a split for each node, by the gain ratio criterion: the highest gain ratio among the
-- splits whose gain is positive and at least the average. Two branches must reach the minimum weight.
-- Reads: splits (in the form of gain_ratio).
-- Returns: node, attribute, weighted_entropy, gain, gain_ratio, is_chosen.
WITH scored AS (
    SELECT node, attribute, weighted_entropy, gain, gain_ratio,
        CASE WHEN gain > 0 AND gain >= avg(gain) OVER (PARTITION BY node) - 0.001 THEN gain_ratio END AS split_score
    FROM {{ splits }} AS splits
    WHERE large_branches >= 2
),
{{ choose_highest_score() }}
