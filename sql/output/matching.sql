-- The rows that pass the filters. Items are compared as text, whatever their type.
-- Reads: table. Takes: holders (the columns of items, and whether each is a list), containing (for each name,
--   the items that it means), sides (likewise a column, and the only items allowed in it), segments, minimums,
--   condition.
-- Returns: the table's columns.
{% macro holds(column, is_list, item) -%}
{% if is_list %}{{ d.array_contains("CAST(" ~ column ~ " AS " ~ d.array_type(d.text) ~ ")", item) }}
{%- else %}CAST({{ column }} AS {{ d.text }}) = {{ item }}{% endif %}
{%- endmacro %}
SELECT *
FROM {{ table }}
WHERE true
{% for items in containing %}
    AND (false
    {% for item in items %}
        {% for column, is_list in holders %}
        OR {{ holds(column, is_list, item) }}
        {% endfor %}
    {% endfor %}
    )
{% endfor %}
{% for column, is_list, items in sides %}
    {% set as_texts = " AS " ~ d.array_type(d.text) ~ ")" %}
    AND {{ d.array_contains_all("CAST(" ~ d.array(items) ~ as_texts, "CAST(" ~ (column if is_list else d.array([column])) ~ as_texts) }}
{% endfor %}
{% if segments %}
    AND CAST(segment AS {{ d.text }}) IN ({{ segments | join(", ") }})
{% endif %}
{% for column, minimum in minimums %}
    AND {{ column }} >= CAST({{ minimum }} AS {{ d.double }})
{% endfor %}
{% if condition %}
    AND {{ condition }}
{% endif %}
