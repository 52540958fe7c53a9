{% from "association/_macros.sql" import union_all %}
{# Macros that the templates over levels share. #}

{# The columns of a level's items. #}
{% macro item_columns(size) %}{% for position in range(1, size + 1) %}item_{{ position }}{{ ", " if not loop.last }}{% endfor %}{% endmacro %}

{# The `counts` of the next level, each beside its `parent` and the row `l1` of one of its items, which knows its segment. #}
{% macro counts_in_segments(counts, previous, l1) -%}
FROM (
    {{ union_all(counts) }}
) AS counts
JOIN {{ previous }} AS parent ON parent.id = counts.parent
JOIN {{ l1 }} AS l1 ON l1.id = parent.last_item
{%- endmacro %}

{# Each itemset `p` of `parents` beside each later sibling `q`. One subset of their union must be in the level
   `subsets`, if that is given: the one without the prefix's last item. For three items that is the whole prune. #}
{% macro joined_siblings(parents, siblings, subsets) -%}
FROM {{ parents }} AS p
JOIN {{ siblings }} AS q ON q.parent = p.parent AND p.id < q.id
{%- if subsets %}

JOIN {{ subsets }} AS subset ON subset.parent = p.sibling AND subset.sibling = q.sibling
{%- endif %}
{%- endmacro %}
