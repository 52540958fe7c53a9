-- Rows in the types that every database has. DuckDB only.
-- Reads: table. Takes: columns (each a name and a form).
-- Returns: those columns.
SELECT
{% for name, form in columns %}
    {% if form.is_nested %}
    CAST(to_json({{ name }}) AS VARCHAR)
    {%- elif form.is_zoned %}
    CASE WHEN isfinite({{ name }}) THEN make_timestamp(epoch_us({{ name }})) END
    {%- elif form.is_finite %}
    CAST(CASE WHEN isfinite({{ name }}) THEN {{ name }} END AS {{ form.type }})
    {%- else %}
    CAST({{ name }} AS {{ form.type }})
    {%- endif %} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
