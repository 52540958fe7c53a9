-- For each rule, the best confidence of all the rules that are more general.
-- Reads: steps (association/measures/redundancy/more_general), shorter (this, for the level below; optional).
-- Returns: antecedent, itemset, confidence.
SELECT step.antecedent, step.itemset,
    max({{ "greatest(step.confidence, coalesce(shorter.confidence, 0))" if shorter else "step.confidence" }}) AS confidence
FROM {{ steps }} AS step
{% if shorter %}
LEFT JOIN {{ shorter }} AS shorter ON shorter.antecedent = step.shorter_antecedent AND shorter.itemset = step.shorter_itemset
{% endif %}
GROUP BY step.antecedent, step.itemset
