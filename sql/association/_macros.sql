{# Macros that templates all over association/ share. #}

{# These columns of several tables or subqueries. #}
{% macro union_all(tables, columns="*") -%}
{% for table in tables %}SELECT {{ columns }} FROM {{ table }} AS rows_{{ loop.index }}{{ "\n    UNION ALL " if not loop.last }}{% endfor %}
{%- endmacro %}

{# That an id, which is not negative, is in one of several partitions. #}
{% macro in_partition(d, id, partition, partitions) -%}
{{ d.likely(id ~ " % " ~ partitions ~ " = " ~ partition) if partitions > 1 else "true" }}
{%- endmacro %}

{# A segment as text, so that two results can be joined whatever its type. Blank if there are none. #}
{% macro segment_key(d, is_segmented) -%}
CAST({{ "segment" if is_segmented else "''" }} AS {{ d.text }})
{%- endmacro %}
