{% from "association/_macros.sql" import union_all %}
{% from "association/baskets/_macros.sql" import item_bits %}
-- The counted itemsets that one of the best rules holds.
-- Reads: counts, previous, l1, rules. Takes: size (of previous), layout (of the rules' masks).
-- Returns: the columns of counts.
WITH bits AS (SELECT id, item_1 AS code, {{ item_bits(d, layout, "id") }} FROM {{ l1 }}),
-- Each parent, with all the items of the rules that hold it.
parents AS (
    SELECT parent.id, bit_or(rule.mask) AS allowed
    FROM (
        SELECT itemset.id, {% for position in range(1, size + 1) %}item_{{ position }}.item_bit{{ " | " if not loop.last }}{% endfor %} AS mask
        FROM {{ previous }} AS itemset
{% for position in range(1, size + 1) %}
        JOIN bits AS item_{{ position }} ON item_{{ position }}.code = itemset.item_{{ position }}
{% endfor %}
    ) AS parent
    JOIN (SELECT DISTINCT antecedent | consequent AS mask FROM {{ rules }}) AS rule ON (rule.mask & parent.mask) = parent.mask
    GROUP BY parent.id
)
SELECT counts.*
FROM (
    {{ union_all(counts) }}
) AS counts
JOIN parents AS parent ON parent.id = counts.parent
JOIN {{ previous }} AS sibling ON sibling.id = counts.sibling
JOIN bits AS added ON added.id = sibling.last_item
WHERE (parent.allowed & added.item_bit) <> 0
