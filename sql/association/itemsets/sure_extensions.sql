-- Extensions of one parent that are sure to be frequent all together: the baskets that lack
-- one or another of them are too few to matter (Bayardo, 1998). Then so is each subset of them.
-- Reads: level, previous (none for L1), singles (L1).
-- Returns: how many such extensions, how many parents have that many, and the root of one; most first.
{% set parent_count = "parent.count" if previous else "single.baskets" %}
SELECT extensions, count(*), min(root)
FROM (
    SELECT count(*) AS extensions, min(root) AS root
    FROM (
        SELECT child.parent, single.parent AS root, single.min_count,
            {{ parent_count }} - sum({{ parent_count }} - child.count) OVER (
                PARTITION BY child.parent ORDER BY child.count DESC ROWS UNBOUNDED PRECEDING
            ) AS least_count
        FROM {{ level }} AS child
        JOIN {{ singles }} AS single ON single.id = child.last_item
{% if previous %}
        JOIN {{ previous }} AS parent ON parent.id = child.parent
{% endif %}
    ) AS runs
    WHERE least_count >= min_count
    GROUP BY parent
) AS parents
GROUP BY extensions
ORDER BY extensions DESC
