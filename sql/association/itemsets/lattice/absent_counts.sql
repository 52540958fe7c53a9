-- A step towards the absent count, which is how many baskets hold no item of an itemset.
-- For each itemset of at least {{ position }} items: the baskets that lack its first {{ position }} and hold the rest.
-- Call that g({{ position }}, X). Then g(j, X) = g(j - 1, X without its j-th item) - g(j - 1, X), and g(0, X) is the count.
-- Reads: subsets, previous (g for the position before). Takes: position.
-- Returns: id, baskets.
{% if previous %}
SELECT subsets.id, shorter.baskets - whole.baskets AS baskets
FROM {{ subsets }} AS subsets
JOIN {{ previous }} AS whole ON whole.id = subsets.id
JOIN {{ previous }} AS shorter ON shorter.id = subsets.subset
{% else %}
SELECT id, subset_count - count AS baskets
FROM {{ subsets }} AS subsets
{% endif %}
WHERE subsets.position = {{ position }}
