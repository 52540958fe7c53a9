-- The support lower bound. A parent with several extensions is in at least the parent's baskets, less those
-- that lack each extension. While that reaches the minimum, every subset of those extensions is frequent.
-- Reads: level, previous (none for L1), l1, ancestor_pairs (optional).
-- Returns: how many such extensions, how many parents have that many, and the root of one; most first.
{% set parent_count = "parent.count" if previous else "l1.baskets" %}
SELECT extensions, count(*), min(root)
FROM (
    SELECT count(*) AS extensions, min(root) AS root
    FROM (
        SELECT child.parent, l1.parent AS root, l1.min_count,
            {{ parent_count }} - sum({{ parent_count }} - child.count) OVER (
                PARTITION BY child.parent ORDER BY child.count DESC ROWS UNBOUNDED PRECEDING
            ) AS lower_bound
        FROM {{ level }} AS child
        JOIN {{ l1 }} AS l1 ON l1.id = child.last_item
{% if previous %}
        JOIN {{ previous }} AS parent ON parent.id = child.parent
{% endif %}
{% if ancestor_pairs %}
        -- No two of these are an item and its category.
        WHERE child.last_item NOT IN (SELECT low FROM {{ ancestor_pairs }})
{% endif %}
    ) AS runs
    WHERE lower_bound >= min_count
    GROUP BY parent
) AS parents
GROUP BY extensions
ORDER BY extensions DESC
