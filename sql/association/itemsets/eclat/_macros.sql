{# Macros that the templates over bitmaps share. #}

{# The words that are set in the rows of all these tables, as a select list. #}
{% macro intersection(tables, words) -%}
{% for word in range(words) %}({% for table in tables %}{{ table }}.word_{{ word }}{{ " & " if not loop.last }}{% endfor %}) AS word_{{ word }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{# How many baskets are in the rows of all these tables. #}
{% macro baskets_in(d, tables, words) -%}
{% set shared = [] %}
{% for word in range(words) %}{{ shared.append(tables | join(".word_" ~ word ~ " & ") ~ ".word_" ~ word) or "" }}{% endfor %}
{{ d.bit_counts(shared) }}
{%- endmacro %}
