-- NAME_item_details: the items, and their categories as further items.
-- Reads: paths. Takes: levels (the names of the columns, narrowest first).
-- Returns: item (text, if there are categories), label, level, categories.
{% macro wider_than(level) -%}
{% set names = [] %}
{% for wider in range(level + 1, levels | length + 1) %}{% set _ = names.append("name_" ~ wider) %}{% endfor %}
{{ d.array_compact("CAST(" ~ d.array(names) ~ " AS " ~ d.array_type(d.text) ~ ")") }}
{%- endmacro %}
SELECT {{ "CAST(item AS " ~ d.text ~ ")" if levels else "item" }} AS item, label, CAST(NULL AS {{ d.text }}) AS level,
    {{ wider_than(0) }} AS categories
FROM {{ paths }}
{% for column in levels %}
UNION ALL
SELECT DISTINCT name_{{ loop.index }}, name_{{ loop.index }}, {{ column }}, {{ wider_than(loop.index) }}
FROM {{ paths }}
WHERE name_{{ loop.index }} IS NOT NULL
{% endfor %}
