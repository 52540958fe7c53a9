-- The chosen columns of the rows that pass --where.
-- Reads: source. Takes: columns, where.
-- Returns: column_1, column_2, ...
SELECT
{% for column in columns %}
    {% if column.as_text and column.is_list %}
    list_transform(CAST({{ column.name }} AS VARCHAR[]), lambda x: {{ d.nullif_blank("x") }})
    {%- elif column.as_text %}
    {{ d.nullif_blank("CAST(" ~ column.name ~ " AS " ~ d.text ~ ")") }}
    {%- else %}
    {{ column.name }}
    {%- endif %} AS {{ column.alias }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}
{% if where %}
WHERE {{ where }}
{% endif %}
