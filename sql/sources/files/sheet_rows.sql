-- The rows of a sheet as text. A date comes with a time of midnight, which it never showed. DuckDB only.
-- Reads: sheet. Takes: columns.
-- Returns: cell_1, cell_2, ...
SELECT
{% for column in columns %}
    regexp_replace(CAST({{ column }} AS VARCHAR), '^(\d{4}-\d\d-\d\d) 00:00:00$', '\1') AS cell_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ sheet }}
