{% from "trees/grow/_entropy.sql" import tolerance %}
{% from "trees/_macros.sql" import by_class, double %}
{# Macros that the steps of growing share. #}

{# A row weight is a weight without --class-weight, and is what --min-leaf and the published counts go by.
   `rows_per_weight` has each class's factor, or is none. This is the row weight of some records of one class. #}
{% macro row_weight(d, rows_per_weight, weight="weight") -%}
{{ "CAST(greatest(round(" ~ weight ~ " * " ~ by_class(d, rows_per_weight, "class") ~ "), 1) AS BIGINT)" if rows_per_weight else weight }}
{%- endmacro %}

{# The row weight of all classes, from the columns `name`_0, `name`_1, ..., whose sum is `total`. #}
{% macro row_weight_of_columns(d, rows_per_weight, name, total) -%}
{% for factor in rows_per_weight or [] %}{{ " + " if not loop.first }}round({{ name }}_{{ loop.index0 }} * {{ double(d, factor) }}){% else %}{{ total }}{% endfor %}
{%- endmacro %}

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
