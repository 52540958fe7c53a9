{# What a one-hot cell means. A `rule` has the words that mean present, and with --present the numbers that do. #}

{% macro is_present(d, column, rule) -%}
{% set cell = column.alias %}
{% if rule.numbers is none %}
    {%- if column.is_boolean %}{{ cell }}
    {%- elif column.is_float %}nullif({{ cell }}, {{ d.nan }}) > 0
    {%- elif column.is_numeric %}{{ cell }} > 0
    {%- else %}{{ d.lower_trim(cell) }} IN ({{ rule.words | join(", ") }}) OR nullif({{ d.to_number(cell) }}, {{ d.nan }}) > 0
    {%- endif %}
{%- elif column.is_boolean or column.is_numeric -%}
    {{ "CAST(" ~ cell ~ " AS INTEGER)" if column.is_boolean else cell }} IN ({{ rule.numbers | join(", ") or "NULL" }})
{%- else -%}
    {{ d.lower_trim(cell) }} IN ({% for word in rule.words %}{{ d.lower_trim(word) }}{{ ", " if not loop.last }}{% endfor %})
{%- endif %}
{%- endmacro %}

{# Text that is neither a number nor one of the `words` for yes and no. #}
{% macro is_stray(d, cell, words) -%}
{{ d.lower_trim(cell) }} NOT IN ({{ words | join(", ") }}) AND {{ d.to_number(cell) }} IS NULL
{%- endmacro %}
