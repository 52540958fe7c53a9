-- The rows of all baskets but some.
-- Reads: rows, left_out. Takes: keys.
-- Returns: the columns of rows.
SELECT entry.*
FROM {{ rows }} AS entry
WHERE NOT EXISTS (
    SELECT 1 FROM {{ left_out }} AS left_out
    WHERE {% for number in range(1, keys + 1) %}left_out.basket_{{ number }} = entry.basket_{{ number }}{{ " AND " if not loop.last }}{% endfor %}

)
