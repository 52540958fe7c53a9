{% from "trees/grow/_entropy.sql" import tolerance %}
-- The gain ratio of each split: its information gain over its split information. An entropy or a gain that
-- differs from zero only by rounding becomes zero.
-- Reads: gains (one or two tables in the form of information_gain).
-- Returns: node, attribute, smallest_branch, large_branches, weighted_entropy, gain, gain_ratio.
{% set gain = "CASE WHEN gains.gain > " ~ tolerance ~ " THEN gains.gain ELSE 0 END" %}
{% for table in gains %}
SELECT node, attribute, smallest_branch, large_branches, greatest(weighted_entropy, 0) AS weighted_entropy,
    {{ gain }} AS gain,
    {{ gain }} / split_information AS gain_ratio
FROM {{ table }} AS gains{{ " UNION ALL" if not loop.last }}
{% endfor %}
