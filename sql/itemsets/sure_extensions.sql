-- Extensions of one parent that are sure to be frequent all together: the baskets that lack
-- one or another of them are too few to matter (Bayardo, 1998). Then so is each subset of them.
-- Reads: level, previous (none for L1). Takes: baskets, min_count.
-- Returns: how many such extensions, and how many parents have that many.
{% set parent_count = "parent.count" if previous else baskets %}
SELECT extensions, count(*)
FROM (
    SELECT count(*) AS extensions
    FROM (
        SELECT child.parent,
            {{ parent_count }} - sum({{ parent_count }} - child.count) OVER (
                PARTITION BY child.parent ORDER BY child.count DESC ROWS UNBOUNDED PRECEDING
            ) AS least_count
        FROM {{ level }} AS child
{% if previous %}
        JOIN {{ previous }} AS parent ON parent.id = child.parent
{% endif %}
    ) AS runs
    WHERE least_count >= {{ min_count }}
    GROUP BY parent
) AS parents
GROUP BY extensions
