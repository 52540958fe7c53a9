{% from "association/measures/_macros.sql" import is_confident %}
-- Each pair once, and each third item that most of a pair's baskets hold.
-- Reads: rules (all with one item in the consequent). Takes: first_pair (an id), min_confidence (of a third item).
-- Returns: the columns of rules.
SELECT *
FROM {{ rules }} AS rule
WHERE CASE
    WHEN antecedent < {{ first_pair }} THEN antecedent < consequent
    ELSE {{ is_confident("count", "antecedent_count", min_confidence) }}
END
