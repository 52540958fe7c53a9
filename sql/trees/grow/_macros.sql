{% from "trees/grow/_entropy.sql" import tolerance %}
{# Macros that the steps of growing share. #}

{# A node and an attribute as one integer, which is cheaper to group by than two. `attributes` is more than
   any attribute's id. The next two macros take it apart again. #}
{% macro node_attribute(attribute, attributes) %}CAST(node AS BIGINT) * {{ attributes }} + {{ attribute }}{% endmacro %}
{% macro node_of(d, attributes) %}CAST({{ d.div("node_attribute", attributes) }} AS INTEGER){% endmacro %}
{% macro attribute_of(attributes) %}CAST(node_attribute % {{ attributes }} AS INTEGER){% endmacro %}

{# A CTE and a SELECT that follow a CTE `scored`. In each node they mark the split with the highest
   split_score, and of equal ones the first attribute's. A node whose scores are all NULL gets no rows. #}
{% macro choose_highest_score() -%}
chosen AS (
    SELECT scored.node, min(attribute) AS attribute
    FROM scored
    JOIN (SELECT node, max(split_score) AS split_score FROM scored GROUP BY node) AS best ON best.node = scored.node
    WHERE scored.split_score >= best.split_score - {{ tolerance }}
    GROUP BY scored.node
)
SELECT scored.node, scored.attribute, weighted_entropy, gain, gain_ratio, scored.attribute = chosen.attribute AS is_chosen
FROM scored
JOIN chosen ON chosen.node = scored.node
{%- endmacro %}
