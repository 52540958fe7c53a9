-- The frequent items, numbered by the group in which each is compared: its segment, and its --within.
-- Reads: singles (L1), items, described (optional). Takes: has_categories.
-- Returns: id, count, baskets, min_count, group_id, largest_count (in the group), log_pairs (of all groups).
WITH grouped AS (
    SELECT single.id, single.count, single.baskets, single.min_count,
        dense_rank() OVER (ORDER BY single.parent{{ ", described.within" if described }}) AS group_id
    FROM {{ singles }} AS single
{% if described %}
    JOIN {{ items }} AS items ON items.id = single.id
    JOIN {{ described }} AS described ON {{ "CAST(described.item AS " ~ d.text ~ ")" if has_categories else "described.item" }} = items.item
    WHERE described.within IS NOT NULL
{% endif %}
),
sized AS (
    SELECT *, count(*) OVER (PARTITION BY group_id) - 1 AS others, max(count) OVER (PARTITION BY group_id) AS largest_count
    FROM grouped
)
SELECT id, count, baskets, min_count, group_id, largest_count,
    ln(greatest(CAST(sum(others) OVER () AS {{ d.double }}) / 2, 1)) AS log_pairs
FROM sized
