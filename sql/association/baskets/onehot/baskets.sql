{% from "association/baskets/onehot/_macros.sql" import is_present %}
-- The names of the columns that are present in each one-hot row.
-- Reads: source. Takes: columns, rule, carried.
-- Returns: basket, the carried columns, items.
{% set names %}
{% for column in columns %}

        CASE WHEN {{ is_present(d, column, rule) }} THEN {{ column.name }} END{{ "," if not loop.last }}
{%- endfor %}
{% endset %}
SELECT
    {{ d.unique_id }} AS basket,
{% for column in carried %}
    {{ column }},
{% endfor %}
    {{ d.array_compact(d.array([names])) }} AS items
FROM {{ source }}
