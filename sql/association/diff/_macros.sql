{# Macros that the templates of `diff` share. #}

{# A segment as text, so that the two results can be joined whatever its type. Blank if there are none. #}
{% macro segment_key(d, is_segmented) -%}
CAST({{ "segment" if is_segmented else "''" }} AS {{ d.text }})
{%- endmacro %}

{# A list of items, as text if the two results store them in different types. #}
{% macro comparable(d, list, as_text) -%}
{% if as_text %}{{ set_key(d, list) }}{% else %}{{ list }}{% endif %}
{%- endmacro %}

{# The same for every order and type of the same items. #}
{% macro set_key(d, list) -%}
{{ d.array_sort(d.collate_binary("CAST(" ~ list ~ " AS " ~ d.array_type(d.text) ~ ")", true)) }}
{%- endmacro %}
