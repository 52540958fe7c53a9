{# Macros that the templates of `recommend` and `evaluate` share. #}

{# A segment as the candidates have it. That leaves '' free for the model as a whole. #}
{% macro segment_key(d, segment) %}{{ d.collate_binary("('=' || CAST(" ~ segment ~ " AS " ~ d.text ~ "))", true) }}{% endmacro %}

{# An item as text. A model and a source may hold it in different types. #}
{% macro name(d, item) %}{{ d.collate_binary("CAST(" ~ item ~ " AS " ~ d.text ~ ")", true) }}{% endmacro %}

{# What ranks a stored rule. `prior` is added to the antecedent's count, so that a few baskets count for little. #}
{% macro score(d, by) -%}
{% if by.prior %}CAST(count AS {{ d.double }}) / (antecedent_count + {{ by.prior }})
{%- elif by.is_cosine %}sqrt(CAST(count * count AS {{ d.double }}) / (antecedent_count * consequent_count))
{%- else %}CAST({{ by.column }} AS {{ d.double }})
{%- endif %}
{%- endmacro %}
