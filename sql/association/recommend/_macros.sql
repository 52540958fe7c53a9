{% from "association/measures/_formulas.sql" import cosine %}
{# Macros that the templates of `recommend` and `evaluate` share. #}

{# A segment as the candidates have it. That leaves '' free for the model as a whole. #}
{% macro segment_key(d, segment) %}{{ d.collate_binary("('=' || CAST(" ~ segment ~ " AS " ~ d.text ~ "))", true) }}{% endmacro %}

{# An item as text. A model and a source may hold it in different types. #}
{% macro name(d, item) %}{{ d.collate_binary("CAST(" ~ item ~ " AS " ~ d.text ~ ")", true) }}{% endmacro %}

{# What ranks a stored rule: a formula of its counts, or one of its columns. The 20 baskets that are added keep a
   rule that few baskets bear out from the top. Square roots, unlike power(), round alike on every engine. #}
{% macro score(d, by) -%}
{% set left = "CAST(antecedent_count + 20 AS " ~ d.double ~ ")" %}
{% if by == "asymmetric_cosine" %}count / sqrt(sqrt({{ left }} * {{ left }} * {{ left }} * (consequent_count + 20)))
{%- elif by == "smoothed_confidence" %}count / {{ left }}
{%- elif by == "cosine" %}{{ cosine(d) }}
{%- else %}CAST({{ by }} AS {{ d.double }})
{%- endif %}
{%- endmacro %}
