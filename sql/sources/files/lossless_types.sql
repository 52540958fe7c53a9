-- For each text column, a type from which every value comes back as it is written. DuckDB only.
-- Reads: cells. Takes: columns, types (to try).
-- Returns: place (in columns), and a flag for each type.
WITH different AS (
{# A scan for each column is faster for many rows, and one scan for many columns. #}
{% if columns | length > 50 %}
    SELECT DISTINCT unnest(range(1, {{ columns | length + 1 }})) AS place, unnest([{% for column in columns %}cells.{{ column }}, {% endfor %}]) AS cell
    FROM {{ cells }} AS cells
{% else %}
    {% for column in columns %}
    SELECT {{ loop.index }} AS place, cell FROM (SELECT DISTINCT {{ column }} AS cell FROM {{ cells }}){{ " UNION ALL" if not loop.last }}
    {% endfor %}
{% endif %}
)
SELECT place, [
{% for type, pattern in types %}
    bool_and(CASE WHEN regexp_full_match(cell, {{ pattern }}) THEN CAST(TRY_CAST(cell AS {{ type }}) AS VARCHAR) END IS NOT DISTINCT FROM cell),
{% endfor %}
]
FROM different
WHERE cell IS NOT NULL
GROUP BY place
