-- Which columns hold an infinite number. DuckDB only.
-- Reads: table. Takes: columns.
-- Returns: true or false for each.
SELECT {% for name in columns %}bool_or(isinf({{ name }})){{ ", " if not loop.last }}{% endfor %}

FROM {{ table }}
