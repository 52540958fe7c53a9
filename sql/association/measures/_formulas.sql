{% from "association/measures/statistics/_macros.sql" import probability %}
{# The measures of a rule A => C. Each macro is named for its column, and is SQL over the four counts:

     count              the baskets that hold A and C
     antecedent_count   those that hold A
     consequent_count   those that hold C
     baskets            all of them

   Each divides whole numbers once, so that equal ratios give equal doubles, on every engine.
   The first three are also taken of columns with other names, so their counts are parameters. #}

{% macro support(d, count="count", baskets="baskets") -%}
    CAST({{ count }} AS {{ d.double }}) / {{ baskets }}
{%- endmacro %}

{% macro confidence(d, count="count", antecedent_count="antecedent_count") -%}
    CAST({{ count }} AS {{ d.double }}) / {{ antecedent_count }}
{%- endmacro %}

{% macro lift(d, count="count", antecedent_count="antecedent_count", consequent_count="consequent_count", baskets="baskets") -%}
    CAST({{ count }} * {{ baskets }} AS {{ d.double }}) / ({{ antecedent_count }} * {{ consequent_count }})
{%- endmacro %}

{% macro coverage(d) -%}
    CAST(antecedent_count AS {{ d.double }}) / baskets
{%- endmacro %}

{% macro leverage(d) -%}
    CAST(count * baskets - antecedent_count * consequent_count AS {{ d.double }}) / (baskets * baskets)
{%- endmacro %}

{% macro conviction(d) -%}
    CASE
        WHEN consequent_count = baskets THEN NULL
        WHEN count = antecedent_count THEN {{ d.infinity }}
        ELSE CAST((baskets - consequent_count) * antecedent_count AS {{ d.double }}) / (baskets * (antecedent_count - count))
    END
{%- endmacro %}

{% macro jaccard(d) -%}
    CAST(count AS {{ d.double }}) / (antecedent_count + consequent_count - count)
{%- endmacro %}

{% macro cosine(d) -%}
    sqrt(CAST(count * count AS {{ d.double }}) / (antecedent_count * consequent_count))
{%- endmacro %}

{% macro kulczynski(d) -%}
    CAST(count * (antecedent_count + consequent_count) AS {{ d.double }}) / (2 * antecedent_count * consequent_count)
{%- endmacro %}

{% macro imbalance(d) -%}
    CAST(abs(antecedent_count - consequent_count) AS {{ d.double }}) / (antecedent_count + consequent_count - count)
{%- endmacro %}

{% macro odds_ratio(d) -%}
    CASE
        WHEN count < antecedent_count AND count < consequent_count
            THEN CAST(count * (baskets - antecedent_count - consequent_count + count) AS {{ d.double }})
                / ((antecedent_count - count) * (consequent_count - count))
        WHEN count * (baskets - antecedent_count - consequent_count + count) > 0 THEN {{ d.infinity }}
    END
{%- endmacro %}

{% macro certainty(d) -%}
    CAST(count * baskets - antecedent_count * consequent_count AS {{ d.double }})
        / nullif(antecedent_count * (baskets - consequent_count), 0)
{%- endmacro %}

{% macro zhang(d) -%}
    CAST(count * baskets - antecedent_count * consequent_count AS {{ d.double }})
        / nullif(greatest(count * (baskets - antecedent_count), antecedent_count * (consequent_count - count)), 0)
{%- endmacro %}

{# These two read what adjusted_lift/rules and revenue/rules add. #}
{% macro excess_baskets(d) %}count * (1 - 1 / nullif(adjusted_lift, 0)){% endmacro %}
{% macro excess_value(d) %}value * (1 - 1 / nullif(adjusted_lift, 0)){% endmacro %}

{# These two read the logarithms that statistics/significance adds. #}
{% macro p_value(d) %}{{ probability("log_p") }}{% endmacro %}
{% macro p_adjusted(d) %}{{ probability("log_p_adjusted") }}{% endmacro %}
