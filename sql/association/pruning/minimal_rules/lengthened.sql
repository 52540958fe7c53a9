{% from "association/pruning/minimal_rules/_macros.sql" import columns, contenders %}
-- The best rules so far, after each new one has had an item added to a side from that side's closure.
-- Reads: best, l1 (with masks). Takes: by, top, and optionally max_size and max_consequent.
-- Returns: the columns of best.
WITH openings AS (
    SELECT rule.*, item.mask AS item_bit
    FROM (SELECT * FROM {{ best }} WHERE is_new{{ " AND size < " ~ max_size if max_size }}) AS rule
    JOIN {{ l1 }} AS item ON item.parent = rule.root AND (item.mask & (rule.antecedent | rule.consequent)) = 0
),
rules AS (
    SELECT {{ columns }}, count, bool_and(is_new) AS is_new
    FROM (
        SELECT {{ columns }}, count, false AS is_new FROM {{ best }}
        UNION ALL
        SELECT root, baskets, antecedent | item_bit, consequent, antecedent_closure, consequent_closure,
            antecedent_count, consequent_count, size + 1, consequent_size, count, true
        FROM openings
        WHERE (antecedent_closure & item_bit) <> 0
        UNION ALL
        SELECT root, baskets, antecedent, consequent | item_bit, antecedent_closure, consequent_closure,
            antecedent_count, consequent_count, size + 1, consequent_size + 1, count, true
        FROM openings
        WHERE (consequent_closure & item_bit) <> 0{{ " AND consequent_size < " ~ max_consequent if max_consequent }}
    ) AS old_and_new
    GROUP BY {{ columns }}, count
)
{{ contenders(d, by, top) }}
