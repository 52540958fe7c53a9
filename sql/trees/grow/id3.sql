{% from "trees/grow/_macros.sql" import choose_highest_score %}
-- ID3's choice of a split for each node: the highest information gain, which is the lowest weighted entropy.
-- A gain of zero will do. Every branch must reach min_leaf.
-- Reads: splits (in the form of gain_ratio). Takes: min_leaf (a row weight).
-- Returns: node, attribute, weighted_entropy, gain, gain_ratio, is_chosen.
WITH scored AS (
    SELECT node, attribute, weighted_entropy, gain, gain_ratio, -weighted_entropy AS split_score
    FROM {{ splits }} AS splits
{% if min_leaf > 1 %}
    WHERE smallest_branch >= {{ min_leaf }}
{% endif %}
),
{{ choose_highest_score() }}
