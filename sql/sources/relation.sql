-- The chosen columns of the rows that pass --where.
-- Reads: source. Takes: columns (each a name, whether it is a list, and whether to make it trimmed text), where.
-- Returns: column_1, column_2, ...
SELECT
{% for name, is_list, as_text in columns %}
    {% if as_text and is_list %}
    list_transform(CAST({{ name }} AS VARCHAR[]), lambda x: {{ d.nullif_blank("x") }})
    {%- elif as_text %}
    {{ d.nullif_blank("CAST(" ~ name ~ " AS " ~ d.text ~ ")") }}
    {%- else %}
    {{ name }}
    {%- endif %} AS column_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}
{% if where %}
WHERE {{ where }}
{% endif %}
