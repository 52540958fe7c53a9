{% from "trees/grow/_entropy.sql" import bits, entropy_term, tolerance %}
-- The information gain of each numeric attribute at its best threshold, net of the MDL penalty. An attribute
-- that gains nothing is left out. Records that lack the value are a third branch in the split information.
-- Reads: thresholds (the best ones), nodes.
-- Returns: the columns of trees/grow/information_gain.
{% set split_information %}
{{ entropy_term(d, "left_weight", "node.weight") }} + {{ entropy_term(d, "(known - left_weight)", "node.weight") }}
        + {{ entropy_term(d, "(node.weight - known)", "node.weight", true) }}
{%- endset %}
SELECT best.node, best.attribute, least(left_weight, known - left_weight) AS smallest_branch, 2 AS large_branches,
    entropy_after / known AS weighted_entropy,
    weighted_gain / node.weight AS gain,
    {{ bits(d, split_information) }} AS split_information
FROM {{ thresholds }} AS best
JOIN {{ nodes }} AS node ON node.node = best.node
WHERE weighted_gain / node.weight > {{ tolerance }}
