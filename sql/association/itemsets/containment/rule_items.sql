-- The items of the itemsets that some rules name.
-- Reads: rules, subsets. Takes: columns (of rules).
-- Returns: id, item.
SELECT id, item
FROM {{ subsets }} AS subsets
WHERE id IN (
{% for column in columns %}
    SELECT {{ column }} FROM {{ rules }} AS rules{{ " UNION" if not loop.last }}
{% endfor %}
)
