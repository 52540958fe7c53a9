-- The extensions that the search goes on from. A perfect one becomes a part of its parent instead. And an itemset
-- that has a perfect extension by an earlier item leads to nothing closed, since it can never gain that item.
-- Reads: extensions, unions (association/itemsets/closed/frequent_unions; optional). Takes: looks_back.
-- Returns: the columns of extensions.
SELECT *
FROM {{ extensions }} AS extension
WHERE NOT is_perfect
{% if looks_back %}
    AND NOT EXISTS (SELECT 1 FROM {{ extensions }} AS other WHERE other.is_perfect_for_sibling AND other.sibling = extension.parent)
{% endif %}
{% if unions %}
    AND NOT EXISTS (SELECT 1 FROM {{ unions }} AS whole WHERE whole.id = extension.parent)
{% endif %}
