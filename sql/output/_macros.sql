{# Each key is a column of `source`, whether it descends, and if it is text, true. All engines then agree. #}
{% macro keys(d, order) -%}
{% for key in order -%}
{{ d.collate_binary("source." ~ key[0], key[2] | default(false)) }}{{ " DESC" if key[1] }} NULLS LAST{{ ", " if not loop.last }}
{%- endfor %}
{%- endmacro %}

{% macro first_rows(d, order, limit) -%}
{{ "ORDER BY " ~ keys(d, order) if order }}
{{ "LIMIT " ~ limit if limit is not none }}
{%- endmacro %}
