-- A source with the columns of --as-number as numbers.
-- Reads: source. Takes: columns (each a name, whether to convert it, and whether its numbers are whole).
-- Returns: the same columns.
SELECT
{% for name, is_converted, is_whole in columns %}
    {% set number = d.to_number(d.nullif_blank("CAST(" ~ name ~ " AS " ~ d.text ~ ")")) if is_converted else name %}
    {{ "CAST(" ~ number ~ " AS BIGINT)" if is_whole else number }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ source }}
