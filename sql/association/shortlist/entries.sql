{% from "association/measures/_macros.sql" import measure %}
-- What may be listed, in the order in which it is considered: the pairs by their excess, each just after the
-- triples that it can become. A triple's adjusted lift is its pair's, times that of the third item.
-- Reads: rules, itemsets. Takes: first_pair (an id), by, is_text, has_value, has_customers.
-- Returns: id (of the itemset), root, position, count, adjusted_lift, and customers and value if there are any.
{% set further = (", rule.customers" if has_customers else "") ~ (", rule.value" if has_value else "") %}
WITH pairs AS {{ d.materialized }} (
    SELECT rule.itemset AS id, rule.root, rule.count, rule.adjusted_lift{{ further }},
        row_number() OVER (ORDER BY rule.score DESC, rule.count DESC, rule.root, {{ d.collate_binary("itemset.items", is_text) }}) AS pair_position
    FROM (SELECT *, {{ measure(d, by) }} AS score FROM {{ rules }} WHERE antecedent < {{ first_pair }}) AS rule
    JOIN {{ itemsets }} AS itemset ON itemset.id = rule.itemset
    WHERE rule.score > 0
),
triples AS (
    SELECT rule.itemset AS id, rule.root, rule.count, round(rule.adjusted_lift * pair.adjusted_lift * 1000000) / 1000000 AS adjusted_lift{{ further }},
        pair.pair_position, row_number() OVER (PARTITION BY rule.itemset ORDER BY pair.pair_position) AS nth
    FROM {{ rules }} AS rule
    JOIN pairs AS pair ON pair.id = rule.antecedent
)
SELECT rule.id, rule.root, rule.count, rule.adjusted_lift{{ further }},
    row_number() OVER (ORDER BY rule.pair_position, itemset.size DESC, rule.count DESC, {{ d.collate_binary("itemset.items", is_text) }}) AS position
FROM (SELECT *, 1 AS nth FROM pairs UNION ALL SELECT * FROM triples WHERE nth = 1) AS rule
JOIN {{ itemsets }} AS itemset ON itemset.id = rule.id
