{# Phrases that the templates over basket rows share. #}

{% macro key(keys, table="") -%}
{% for number in range(1, keys + 1) %}{{ table ~ "." if table }}basket_{{ number }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro has_key(keys) -%}
{% for number in range(1, keys + 1) %}basket_{{ number }} IS NOT NULL{{ " AND " if not loop.last }}{% endfor %}
{%- endmacro %}

{# An item that is neither NULL, blank nor excluded. #}
{% macro counts_as_item(d, rule) -%}
{% if rule.is_text %}{{ d.trimmed("item") }}{% elif rule.is_float %}nullif(item, {{ d.nan }}){% else %}item{% endif %} IS NOT NULL
{%- if rule.excluded %} AND CAST(item AS {{ d.text }}) NOT IN ({{ rule.excluded | join(", ") }}){% endif %}
{%- endmacro %}
