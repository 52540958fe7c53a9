-- The rows that pass the filters. Items are compared as text, whatever their type.
-- Reads: table. Takes: holders (the columns of items, and whether each is a list), containing (for each name,
--   the items that it means), sides (a column, and the only items allowed in it), segments, minimums, condition.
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
{% for column, items in sides %}
    AND {{ d.cardinality(column) }} = 0
    {% for item in items %}
        + CASE WHEN {{ holds(column, true, item) }} THEN 1 ELSE 0 END
    {% endfor %}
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
