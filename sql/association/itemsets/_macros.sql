{# The macro that the templates which make candidates share. #}

{# Each itemset `p` of `parents` beside each later sibling `q`. One subset of their union must be in the level
   `subsets`, if that is given: the one without the prefix's last item. For three items that is the whole prune. #}
{% macro joined_siblings(parents, siblings, subsets) -%}
FROM {{ parents }} AS p
JOIN {{ siblings }} AS q ON q.parent = p.parent AND p.id < q.id
{%- if subsets %}

JOIN {{ subsets }} AS subset ON subset.parent = p.sibling AND subset.sibling = q.sibling
{%- endif %}
{%- endmacro %}
