{% from "trees/_macros.sql" import by_class %}
-- The smoothed classes of each node. Class weights change their probabilities, but not their chances.
-- Reads: chances. Takes: class_weights (optional).
-- Returns: node, class, row_weight, chance, probability.
{% if class_weights %}
{% set weighted = "(chance * " ~ by_class(d, class_weights, "class") ~ ")" %}
{# Rounded, since a sum of doubles depends on its order. #}
{% set probability = "round(" ~ weighted ~ " / sum(" ~ weighted ~ ") OVER (PARTITION BY node) * 1e12) / 1e12" %}
{% endif %}
SELECT node, class, weight AS row_weight, chance, {{ probability if class_weights else "chance" }} AS probability
FROM {{ chances }} AS chances
