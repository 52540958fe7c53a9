{% from "association/_macros.sql" import union_all %}
{% from "association/itemsets/_macros.sql" import joined_siblings %}
-- The pairs of siblings to count in bitmaps, with their counts in the baskets that have no bit.
-- Reads: level, l1, subsets (a level to prune by; optional), and short_counts or else possible (the only pairs to
-- count); both are optional. Takes: partition and partitions (of the parents).
-- Returns: number (from 1), prefix, parent, sibling, the codes of their last items, short_count, item_bit.
WITH members AS (
    SELECT member.id, member.parent, member.sibling, l1.item_1 AS code
    FROM {{ level }} AS member
    JOIN {{ l1 }} AS l1 ON l1.id = member.last_item
)
SELECT CAST({{ d.row_number }} AS INTEGER) AS number,
    p.parent AS prefix, p.id AS parent, q.id AS sibling, p.code AS parent_code, q.code,
{% if possible or short_counts %}
    coalesce(short.count, 0) AS short_count, short.item_bit
{% else %}
    0 AS short_count, CAST(NULL AS BIGINT) AS item_bit
{% endif %}
{% if possible %}
FROM {{ possible }} AS short
JOIN members AS p ON p.id = short.parent
JOIN members AS q ON q.id = short.sibling
{% else %}
{{ joined_siblings("members", "members", subsets) }}
    {% if short_counts %}
LEFT JOIN (
    {{ union_all(short_counts, "parent, sibling, count, item_bit") }}
) AS short ON short.parent = p.id AND short.sibling = q.id
    {% endif %}
{% endif %}
{{ "WHERE p.id % " ~ partitions ~ " = " ~ partition if partitions > 1 }}
