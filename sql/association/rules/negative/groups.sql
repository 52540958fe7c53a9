-- The frequent items, numbered by the group in which each is compared: its segment, and its --within.
-- Reads: l1, items, properties (optional). Takes: has_categories.
-- Returns: id, count, baskets, min_count, group_id, largest_count (in the group), log_pairs (of all groups).
WITH grouped AS (
    SELECT l1.id, l1.count, l1.baskets, l1.min_count,
        dense_rank() OVER (ORDER BY l1.parent{{ ", properties.within" if properties }}) AS group_id
    FROM {{ l1 }} AS l1
{% if properties %}
    JOIN {{ items }} AS items ON items.id = l1.id
    JOIN {{ properties }} AS properties ON {{ "CAST(properties.item AS " ~ d.text ~ ")" if has_categories else "properties.item" }} = items.item
    WHERE properties.within IS NOT NULL
{% endif %}
),
sized AS (
    SELECT *, count(*) OVER (PARTITION BY group_id) - 1 AS others, max(count) OVER (PARTITION BY group_id) AS largest_count
    FROM grouped
)
SELECT id, count, baskets, min_count, group_id, largest_count,
    ln(greatest(CAST(sum(others) OVER () AS {{ d.double }}) / 2, 1)) AS log_pairs
FROM sized
