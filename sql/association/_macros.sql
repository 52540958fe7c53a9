{# Macros that templates all over association/ share. #}

{# These columns of several tables or subqueries. #}
{% macro union_all(tables, columns="*") -%}
{% for table in tables %}SELECT {{ columns }} FROM {{ table }} AS rows_{{ loop.index }}{{ "\n    UNION ALL " if not loop.last }}{% endfor %}
{%- endmacro %}
