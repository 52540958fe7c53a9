{% from "association/measures/statistics/_macros.sql" import probability %}
{# Macros that the templates over rules share. #}

{# Thresholds are fractions, compared in whole numbers so that a rule right on one is kept. #}
{% macro is_confident(count, antecedent_count, least) -%}
{{ count }} * {{ least.denominator }} >= {{ antecedent_count }} * {{ least.numerator }}
{%- endmacro %}

{# A measure of the row `rule`, or of one like it with another consequent_count.
   Each is one division of whole numbers, so equal rules get equal values. #}
{% macro measure(d, name, c="rule.consequent_count") -%}
{% set both, a, n = "rule.count", "rule.antecedent_count", "rule.baskets" %}
{% set surplus = both ~ " * " ~ n ~ " - " ~ a ~ " * " ~ c %}
{% set either = a ~ " + " ~ c ~ " - " ~ both %}
{% macro ratio(above, below) %}CAST({{ above }} AS {{ d.double }}) / ({{ below }}){% endmacro %}
{% if name == "support" %}{{ ratio(both, n) }}
{%- elif name == "coverage" %}{{ ratio(a, n) }}
{%- elif name == "confidence" %}{{ ratio(both, a) }}
{%- elif name == "lift" %}{{ ratio(both ~ " * " ~ n, a ~ " * " ~ c) }}
{%- elif name == "leverage" %}{{ ratio(surplus, n ~ " * " ~ n) }}
{%- elif name == "conviction" %}CASE
        WHEN {{ c }} = {{ n }} THEN NULL
        WHEN {{ both }} = {{ a }} THEN {{ d.infinity }}
        ELSE {{ ratio("(" ~ n ~ " - " ~ c ~ ") * " ~ a, n ~ " * (" ~ a ~ " - " ~ both ~ ")") }}
    END
{%- elif name == "jaccard" %}{{ ratio(both, either) }}
{%- elif name == "cosine" %}sqrt({{ ratio(both ~ " * " ~ both, a ~ " * " ~ c) }})
{%- elif name == "kulczynski" %}{{ ratio(both ~ " * (" ~ a ~ " + " ~ c ~ ")", "2 * " ~ a ~ " * " ~ c) }}
{%- elif name == "imbalance" %}{{ ratio("abs(" ~ a ~ " - " ~ c ~ ")", either) }}
{%- elif name == "odds_ratio" %}
{% set agree = both ~ " * (" ~ n ~ " - (" ~ either ~ "))" %}
{% set differ = "(" ~ a ~ " - " ~ both ~ ") * (" ~ c ~ " - " ~ both ~ ")" %}
CASE WHEN {{ differ }} > 0 THEN {{ ratio(agree, differ) }} WHEN {{ agree }} > 0 THEN {{ d.infinity }} END
{%- elif name == "certainty" %}{{ ratio(surplus, "nullif(" ~ a ~ " * (" ~ n ~ " - " ~ c ~ "), 0)") }}
{%- elif name == "zhang" %}
{{ ratio(surplus, "nullif(greatest(" ~ both ~ " * (" ~ n ~ " - " ~ a ~ "), " ~ a ~ " * (" ~ c ~ " - " ~ both ~ ")), 0)") }}
{%- elif name == "p_value" %}{{ probability("rule.log_p") }}
{%- elif name == "p_adjusted" %}{{ probability("rule.log_p_adjusted") }}
{%- else %}rule.{{ name }}
{%- endif %}
{%- endmacro %}
