-- The widest storage class in each column. SQLite sorts numbers before text, and text before blobs.
-- Reads: table. Takes: columns, where and limit (both optional).
-- Returns: for each column, 0 for integers, 1 for reals, 2 for text or no value at all, and 3 for blobs.
SELECT
{% for column in columns %}
    coalesce(max(CASE WHEN {{ column }} >= x'' THEN 3 WHEN {{ column }} > '' THEN 2 WHEN {{ column }} < '' THEN typeof({{ column }}) = 'real' END), 2) AS column_{{ loop.index }}{{ "," if not loop.last }}
{% endfor %}
FROM (SELECT * FROM {{ table }}{{ " WHERE " ~ where if where }}{{ " LIMIT " ~ limit if limit }})
