-- An item column=value for each cell of each record; NULL for a blank cell.
-- Reads: records, and the bins of each numeric column. Takes: columns, carried (columns and their roles).
-- Returns: the roles, basket_1, item.
{% set roles %}{% for column, role in carried %}{{ column }} AS {{ role }}, {% endfor %}{% endset %}
{% for column in columns %}
{% if column.bins %}
SELECT {{ roles }}records.basket AS basket_1, {{ column.prefix }} || bins.label AS item
FROM {{ records }} AS records
LEFT JOIN {{ column.bins }} AS bins ON bins.number = records.{{ column.alias }}
{% else %}
{% set value = "CAST(" ~ column.alias ~ " AS " ~ d.text ~ ")" %}
SELECT {{ roles }}basket AS basket_1, CASE WHEN {{ d.nullif_blank(value) }} IS NOT NULL THEN {{ column.prefix }} || {{ value }} END AS item
FROM {{ records }}
{% endif %}
{{ "UNION ALL" if not loop.last }}
{% endfor %}
