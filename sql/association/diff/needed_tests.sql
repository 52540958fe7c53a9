{% from "association/measures/statistics/_macros.sql" import log_factorial %}
-- The tests whose p-value is needed. A tail is at least its first term, so that term alone clears most
-- of the rules that both periods list, and those that it clears are not stored.
-- Reads: tests. Takes: log_cutoff (what a two-sided p-value must reach).
-- Returns: the columns of tests.
{% set margins = ["antecedent_count", "baskets - antecedent_count", "consequent_count", "baskets - consequent_count"] %}
{% set cells = ["count", "antecedent_count - count", "consequent_count - count", "baskets - antecedent_count - consequent_count + count"] %}
SELECT *
FROM {{ tests }}
WHERE CASE
    WHEN NOT differs THEN false
    WHEN unlisted > 0 THEN true
    ELSE {{ log_cutoff }} >= 0
{% for margin in margins %}
        + {{ log_factorial(d, margin) }}
{% endfor %}
{% for cell in cells + ["baskets"] %}
        - {{ log_factorial(d, cell) }}
{% endfor %}
END
