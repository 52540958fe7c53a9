{% from "sources/files/_macros.sql" import is_missing_marker, value_counts %}
-- How a text column reads as dates in each order of day and month. DuckDB only.
-- Reads: cells. Takes: column, orders (a list of formats for each).
-- Returns: rows, missing, ambiguous (a value on which the orders differ), and for each order: failures, an invalid cell.
WITH parsed AS (
    SELECT cell, frequency, {{ is_missing_marker("cell") }} AS is_missing_marker,
{% for formats in orders %}
        try_strptime(cell, [{{ formats | join(", ") }}]) AS date_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
    FROM ({{ value_counts(cells, column) }})
)
SELECT
    sum(frequency) FILTER (NOT is_missing_marker),
    coalesce(sum(frequency) FILTER (is_missing_marker), 0),
    min(cell) FILTER (date_1 <> date_{{ orders | length }}),
    [{% for _ in orders %}coalesce(sum(frequency) FILTER (date_{{ loop.index }} IS NULL AND NOT is_missing_marker), 0), {% endfor %}],
    [{% for _ in orders %}min(cell) FILTER (date_{{ loop.index }} IS NULL AND NOT is_missing_marker), {% endfor %}]
FROM parsed
