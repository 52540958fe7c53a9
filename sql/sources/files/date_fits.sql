{% from "sources/files/_macros.sql" import is_gap, values_of %}
-- How a text column reads as dates in each order of day and month. DuckDB only.
-- Reads: cells. Takes: column, orders (a list of formats for each).
-- Returns: rows, gaps, either_way (a value on which the orders differ), and for each order: failures, a stray.
WITH parsed AS (
    SELECT cell, copies, {{ is_gap("cell") }} AS is_gap,
{% for formats in orders %}
        try_strptime(cell, [{{ formats | join(", ") }}]) AS date_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
    FROM ({{ values_of(cells, column) }})
)
SELECT
    sum(copies) FILTER (NOT is_gap),
    coalesce(sum(copies) FILTER (is_gap), 0),
    min(cell) FILTER (date_1 <> date_{{ orders | length }}),
    [{% for _ in orders %}coalesce(sum(copies) FILTER (date_{{ loop.index }} IS NULL AND NOT is_gap), 0), {% endfor %}],
    [{% for _ in orders %}min(cell) FILTER (date_{{ loop.index }} IS NULL AND NOT is_gap), {% endfor %}]
FROM parsed
