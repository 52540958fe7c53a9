-- How a column's values lie within the baskets. DuckDB only.
-- Reads: cells. Takes: keys, column.
-- Returns: whether no basket has it in two rows, and most baskets of several rows have it in one.
SELECT max(filled) = 1 AND 2 * count(*) FILTER (filled = 1) > count(*)
FROM (
    SELECT count({{ column }}) AS filled
    FROM {{ cells }}
    WHERE {% for key in keys %}{{ key }} IS NOT NULL{{ " AND " if not loop.last }}{% endfor %}

    GROUP BY {{ keys | join(", ") }}
    HAVING count(*) > 1
)
