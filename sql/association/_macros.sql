{# Macros that templates all over association/ share. #}

{# These columns of several tables or subqueries. #}
{% macro union_all(tables, columns="*") -%}
{% for table in tables %}SELECT {{ columns }} FROM {{ table }} AS rows_{{ loop.index }}{{ "\n    UNION ALL " if not loop.last }}{% endfor %}
{%- endmacro %}

{# A segment as text, so that two results can be joined whatever its type. Blank if there are none. #}
{% macro segment_key(d, is_segmented) -%}
CAST({{ "segment" if is_segmented else "''" }} AS {{ d.text }})
{%- endmacro %}
