-- How much of each of some columns is blank. DuckDB only.
-- Reads: cells. Takes: columns.
-- Returns: one row, with a share for each.
SELECT {% for column in columns %}1 - count({{ column }}) / greatest(count(*), 1), {% endfor %}

FROM {{ cells }}
