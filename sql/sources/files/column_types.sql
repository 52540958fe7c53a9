{% from "sources/files/_macros.sql" import distinct_cells %}
-- The narrowest type that fits every value of each text column as it stands. 007 is a code, not a number.
-- DuckDB only.
-- Reads: cells. Takes: columns.
-- Returns: position (in columns), the type or NULL, has_digits (it may be a number or a date in another format).
SELECT
    position,
    CASE
        WHEN bool_and(regexp_full_match(cell, '[+-]?(0|[1-9]\d{0,17})(\.00?)?')) THEN 'BIGINT'
        WHEN bool_and(regexp_full_match(cell, '[+-]?((0|[1-9]\d{0,17})(\.\d*)?|\.\d+)([eE][+-]?\d{1,2})?')) THEN 'DOUBLE'
        WHEN bool_and(CASE WHEN regexp_full_match(cell, '\d{4}-\d\d-\d\d') THEN TRY_CAST(cell AS DATE) END IS NOT NULL) THEN 'DATE'
        WHEN bool_and(CASE
            WHEN regexp_full_match(cell, '\d{4}-\d\d-\d\d([ T][\d:.]+Z?)?') THEN TRY_CAST(cell AS TIMESTAMP)
        END IS NOT NULL) THEN 'TIMESTAMP'
    END,
    bool_or(regexp_matches(cell, '^(\PL|[A-Za-z]{3,9}\W+\d+\W+)*\pN'))
FROM ({{ distinct_cells(cells, columns) }})
WHERE cell IS NOT NULL
GROUP BY position
ORDER BY position
