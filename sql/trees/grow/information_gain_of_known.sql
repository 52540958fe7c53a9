{% from "trees/grow/_entropy.sql" import bits, class_terms, entropy_term %}
{% from "trees/grow/_macros.sql" import node_attribute %}
-- C4.5's information gain where values may be missing: the gain among the records whose value is known,
-- times their share of the node. The other records count as one more branch in the split information.
-- Every p here is a share of the whole node, so a difference of entropies has that factor in it already.
-- Reads: entropies (of known values only), contingency, nodes. Takes: class_columns, attributes (as in entropy).
-- Returns: the columns of information_gain.
WITH known_classes AS (
    SELECT {{ node_attribute("attribute", attributes) }} AS node_attribute, total
    {%- for column in range(class_columns) %}, sum(weight_{{ column }}) AS weight_{{ column }}{% endfor %}

    FROM {{ contingency }} AS contingency
    JOIN (SELECT node, weight AS total FROM {{ nodes }}) AS totals USING (node)
    WHERE code <> 0
    GROUP BY 1, total, class
),
before_split AS (
    SELECT node_attribute, sum({{ class_terms(d, class_columns) }}) AS class_entropy FROM known_classes GROUP BY node_attribute
)
SELECT node, attribute, smallest_branch, large_branches,
    {{ bits(d, "weighted_entropy") }} * total / known AS weighted_entropy,
    {{ bits(d, "class_entropy - " ~ entropy_term(d, "known", "total") ~ " - entropies.weighted_entropy") }} AS gain,
    {{ bits(d, "split_information + " ~ entropy_term(d, "(total - known)", "total", true)) }} AS split_information
FROM {{ entropies }} AS entropies
JOIN before_split USING (node_attribute)
