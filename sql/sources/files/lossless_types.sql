{% from "sources/files/_macros.sql" import distinct_cells %}
-- For each text column, the first type from which every value comes back as it is written. DuckDB only.
-- Reads: cells. Takes: columns.
-- Returns: position (in columns), and the type or NULL.
{# The patterns spare most casts. #}
{% set types = [
    ("BIGINT", "-?\\d+"),
    ("DOUBLE", "-?\\d+\\.\\d+"),
    ("DATE", "\\d{4}-\\d\\d-\\d\\d"),
    ("TIMESTAMP", "\\d{4}-\\d\\d-\\d\\d [\\d:.]+"),
] %}
SELECT position, CASE
{% for type, pattern in types %}
    WHEN bool_and(
        CASE WHEN regexp_full_match(cell, '{{ pattern }}') THEN CAST(TRY_CAST(cell AS {{ type }}) AS VARCHAR) END IS NOT DISTINCT FROM cell
    ) THEN '{{ type }}'
{% endfor %}
END
FROM ({{ distinct_cells(cells, columns) }})
WHERE cell IS NOT NULL
GROUP BY position
