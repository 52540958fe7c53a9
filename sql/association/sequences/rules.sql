{% from "association/measures/_formulas.sql" import confidence, lift, support %}
{% from "association/sequences/_macros.sql" import is_rule %}
-- The rules of one level. By chance, each purchase that can follow a customer's antecedent is the consequent as
-- often as any purchase is. Rounding hides the order in which those chances were summed.
-- Reads: level and its occurrences, parents and parent_occurrences, l1. Takes: search, wanted, is_labelled.
-- Returns: the columns of NAME_sequence_rules.
WITH rules AS {{ d.materialized }} (SELECT * FROM {{ level }} WHERE {{ is_rule(d, wanted) }}),
chances AS (
    SELECT id, purchases, count(*) AS customers
    FROM (
{% if search.within %}
        SELECT id, CAST(sum(reached) AS BIGINT) AS purchases FROM {{ parent_occurrences }} WHERE id IN (SELECT parent FROM rules) GROUP BY id, owner
{% else %}
        SELECT id, later AS purchases FROM {{ parent_occurrences }} WHERE is_first AND id IN (SELECT parent FROM rules)
{% endif %}
    ) AS each_customer
    GROUP BY id, purchases
),
adjusted AS (
    SELECT rules.id,
        round(min(rules.count) / sum(customers * (1 - exp(greatest(purchases * item.log_other, -50)))) * 1000000) / 1000000 AS adjusted_lift
    FROM rules
    JOIN (SELECT id, ln(greatest(1 - share, 1e-30)) AS log_other FROM {{ l1 }}) AS item ON item.id = rules.item
    JOIN chances ON chances.id = rules.parent
    GROUP BY rules.id
),
gaps AS (
    SELECT id, percentile_cont(0.5) WITHIN GROUP (ORDER BY CAST(gap AS {{ d.double }})) AS median_gap
    FROM {{ occurrences }}
    WHERE is_first AND id IN (SELECT id FROM rules)
    GROUP BY id
)
SELECT parent.steps AS antecedent, item.name AS consequent,
    {{ "parent.labels AS antecedent_labels, item.label AS consequent_label," if is_labelled }}
    rules.count, antecedent_count, consequent_count,
    {{ support(d, "rules.count", wanted.customers) }} AS support,
    {{ confidence(d, "rules.count") }} AS confidence,
    {{ lift(d, "rules.count", baskets=wanted.customers) }} AS lift,
    adjusted_lift,
    rules.count * (1 - 1 / nullif(adjusted_lift, 0)) AS excess_customers,
    median_gap / 86400000000 AS median_days
FROM rules
JOIN adjusted ON adjusted.id = rules.id
JOIN gaps ON gaps.id = rules.id
JOIN (SELECT id, steps{{ ", labels" if is_labelled }} FROM {{ parents }}) AS parent ON parent.id = rules.parent
JOIN {{ l1 }} AS item ON item.id = rules.item
{% if wanted.adjusted_lift is not none %}
WHERE adjusted_lift >= CAST({{ wanted.adjusted_lift }} AS {{ d.double }})
{% endif %}
