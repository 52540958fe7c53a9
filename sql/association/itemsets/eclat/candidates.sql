{% from "association/_macros.sql" import in_partition, union_all %}
{% from "association/itemsets/_macros.sql" import joined_siblings %}
-- The pairs of siblings to count in bitmaps, with their counts in the baskets that have no bit. A candidate is in
-- no more of the other baskets than any of its subsets, which may rule it out.
-- Reads: level, l1. Optionally: subsets (a level to prune by), short_counts or else given (the only pairs to
-- count), long_counts (of the level's own itemsets). Takes: min_count, partition and partitions (of the parents).
-- Returns: number (from 1), prefix, parent, sibling, the codes of their last items, short_count, item_bit.
WITH members AS (
    SELECT member.id, member.parent, member.sibling, l1.item_1 AS code{{ ", in_long.count AS long_count" if long_counts }}
    FROM {{ level }} AS member
    JOIN {{ l1 }} AS l1 ON l1.id = member.last_item
{% if long_counts %}
    JOIN {{ long_counts }} AS in_long ON in_long.parent = member.parent AND in_long.sibling = member.sibling
{% endif %}
)
SELECT CAST({{ d.row_number }} AS INTEGER) AS number, candidates.*
FROM (
    SELECT p.parent AS prefix, p.id AS parent, q.id AS sibling, p.code AS parent_code, q.code,
{% if given or short_counts %}
        coalesce(short.count, 0) AS short_count, short.item_bit
{% else %}
        0 AS short_count, CAST(NULL AS BIGINT) AS item_bit
{% endif %}
{% if given %}
    FROM {{ given }} AS short
    JOIN members AS p ON p.id = short.parent
    JOIN members AS q ON q.id = short.sibling
{% else %}
    {{ joined_siblings("members", "members", "members" if long_counts else subsets) }}
    {% if short_counts %}
    LEFT JOIN (
    {{ union_all(short_counts, "parent, sibling, count, item_bit") }}
    ) AS short ON short.parent = p.id AND short.sibling = q.id
    {% endif %}
{% endif %}
    WHERE {{ in_partition(d, "p.id", partition, partitions) }}
{% if long_counts %}
        AND coalesce(short.count, 0) + least(p.long_count, q.long_count, subset.long_count) >= {{ min_count }}
{% endif %}
) AS candidates
