-- On Spark, the one view that all parts of a result read, so that one statement switches them all.
-- The optimizer drops the branches of the other parts.
-- Takes: parts, each with its name as text and as a column, the type of its rows, and its table.
-- Returns: part, and for each part a struct that holds its row.
{% for text, column, _, table in parts %}
{{ "UNION ALL " if not loop.first }}SELECT {{ text }} AS part
{% for _, other, type, _ in parts %}
    , CAST({{ "struct(*)" if other == column else "NULL" }} AS {{ type }}) AS {{ other }}
{% endfor %}
FROM {{ table }}
{% endfor %}
