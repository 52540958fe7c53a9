{% from "association/_macros.sql" import union_all %}
-- The frequent extensions of a level. One is perfect if it is in every basket of the itemset that it extends.
-- Reads: counts, previous.
-- Returns: the columns of counts, item (the id that it adds to the parent), is_perfect (for the parent),
-- is_perfect_for_sibling.
SELECT counts.*, sibling.last_item AS item, counts.count = parent.count AS is_perfect, counts.count = sibling.count AS is_perfect_for_sibling
FROM (
    {{ union_all(counts) }}
) AS counts
JOIN {{ previous }} AS parent ON parent.id = counts.parent
JOIN {{ previous }} AS sibling ON sibling.id = counts.sibling
