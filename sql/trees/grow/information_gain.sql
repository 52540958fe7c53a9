{% from "trees/grow/_entropy.sql" import bits %}
-- The information gain of each split: the entropy of its node, less the weighted entropy of its branches.
-- Reads: entropies.
-- Returns: node, attribute, smallest_branch, large_branches, and in bits: weighted_entropy, gain,
-- split_information.
SELECT node, attribute, smallest_branch, large_branches,
    {{ bits(d, "weighted_entropy") }} AS weighted_entropy,
    node_entropy - {{ bits(d, "entropies.weighted_entropy") }} AS gain,
    {{ bits(d, "split_information") }} AS split_information
FROM {{ entropies }} AS entropies
