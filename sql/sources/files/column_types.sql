-- Which types fit every value of each text column as it stands. 007 is a code, not a number. DuckDB only.
-- Reads: cells. Takes: columns.
-- Returns: place (in columns), flags (BIGINT, DOUBLE, DATE, TIMESTAMP), may_be_spelled (as another number or date).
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
SELECT
    place,
    [
        bool_and(regexp_full_match(cell, '[+-]?(0|[1-9]\d{0,17})(\.00?)?')),
        bool_and(regexp_full_match(cell, '[+-]?((0|[1-9]\d{0,17})(\.\d*)?|\.\d+)([eE][+-]?\d{1,2})?')),
        bool_and(CASE WHEN regexp_full_match(cell, '\d{4}-\d\d-\d\d') THEN TRY_CAST(cell AS DATE) END IS NOT NULL),
        bool_and(CASE
            WHEN regexp_full_match(cell, '\d{4}-\d\d-\d\d([ T][\d:.]+Z?)?') THEN TRY_CAST(cell AS TIMESTAMP)
        END IS NOT NULL)
    ],
    bool_or(regexp_matches(cell, '^(\PL|[A-Za-z]{3,9}\W+\d+\W+)*\pN'))
FROM different
WHERE cell IS NOT NULL
GROUP BY place
ORDER BY place
