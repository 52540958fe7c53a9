-- The names of the columns that are present in each one-hot row.
-- Reads: source. Takes: columns, present (the words that mean yes), carried.
-- Returns: basket, the carried columns, items.
{% set names %}
{% for column in columns %}

        CASE WHEN {% if column.is_boolean %}{{ column.alias }}
        {%- elif column.is_float %}nullif({{ column.alias }}, {{ d.nan }}) > 0
        {%- elif column.is_numeric %}{{ column.alias }} > 0
        {%- else %}{{ d.lower_trim(column.alias) }} IN ({{ present | join(", ") }}) OR nullif({{ d.to_number(column.alias) }}, {{ d.nan }}) > 0
        {%- endif %} THEN {{ column.name }} END{{ "," if not loop.last }}
{%- endfor %}
{% endset %}
SELECT
    {{ d.unique_id }} AS basket,
{% for column in carried %}
    {{ column }},
{% endfor %}
    {{ d.array_compact(d.array([names])) }} AS items
FROM {{ source }}
