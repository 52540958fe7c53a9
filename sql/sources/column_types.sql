-- Which types fit every value of each text column. 007 is a code, not a number. DuckDB only.
-- Reads: cells. Takes: columns.
-- Returns: for each column, a list of flags: BIGINT, DOUBLE, DATE, TIMESTAMP.
SELECT
{% for column in columns %}
    (
        SELECT [
            bool_and(regexp_full_match(cell, '[+-]?(0|[1-9]\d{0,17})')),
            bool_and(regexp_full_match(cell, '[+-]?((0|[1-9]\d{0,17})(\.\d*)?|\.\d+)([eE][+-]?\d{1,2})?')),
            bool_and(regexp_full_match(cell, '\d{4}-\d\d-\d\d') AND TRY_CAST(cell AS DATE) IS NOT NULL),
            bool_and(
                regexp_full_match(cell, '\d{4}-\d\d-\d\d([ T][\d:.]+Z?)?')
                AND TRY_CAST(cell AS TIMESTAMP) IS NOT NULL
            )
        ]
        FROM (SELECT DISTINCT {{ column }} AS cell FROM {{ cells }} WHERE {{ column }} IS NOT NULL)
    ){{ "," if not loop.last }}
{% endfor %}
