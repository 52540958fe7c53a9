-- The extensions that are to be picked out of the lists: those that a candidate needs for new masks,
-- or else those with too many siblings for a mask.
-- Reads: extensions, candidates (for masks).
-- Returns: id, parent, sibling, item_bit, and dense numbers for the last two ids: parent_rank, sibling_rank.
SELECT id, parent, sibling, item_bit,
    CAST(dense_rank() OVER (ORDER BY parent) AS INTEGER) AS parent_rank,
    CAST(dense_rank() OVER (ORDER BY sibling) AS INTEGER) AS sibling_rank
FROM {{ extensions }}
{% if candidates %}
WHERE is_listed AND id IN (SELECT parent FROM {{ candidates }} UNION SELECT sibling FROM {{ candidates }})
{% else %}
WHERE item_bit IS NULL
{% endif %}
