-- The rows, with each value spelled as the first, by bytes, of those that are equal to it.
-- Reads: rows. Takes: columns (each a name, its type, and how to compare it if spellings can differ).
-- Returns: those columns.
SELECT
{% for name, type, compared_as in columns %}
    {% if compared_as %}
    CAST(min(CAST({{ name }} AS TEXT) COLLATE "C") OVER (PARTITION BY CAST({{ name }} AS TEXT){{ compared_as }}) AS {{ type }}) COLLATE "default" AS
    {%- endif %} {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ rows }}
