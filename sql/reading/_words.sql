{# Each key is a column of `source`, whether it descends, and whether it is text. All engines then agree. #}
{% macro keys(d, order) -%}
{% for column, descends, is_text in order -%}
{{ d.sortable("source." ~ column, is_text) }}{{ " DESC" if descends }} NULLS LAST{{ ", " if not loop.last }}
{%- endfor %}
{%- endmacro %}

{% macro first_rows(d, order, limit) -%}
{{ "ORDER BY " ~ keys(d, order) if order }}
{{ "LIMIT " ~ limit if limit is not none }}
{%- endmacro %}
