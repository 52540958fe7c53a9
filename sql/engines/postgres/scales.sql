-- The most digits after the point, and before it, in columns that declare neither.
-- Reads: table. Takes: columns.
-- Returns: for each column, the two as a list; NULL if a value is not finite.
SELECT
{% for column in columns %}
    CASE WHEN count({{ column }}) = count(scale({{ column }})) THEN
        ARRAY[coalesce(max(scale({{ column }})), 0), coalesce(length(CAST(trunc(max(abs({{ column }}))) AS TEXT)), 1)]
    END{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }} AS source
