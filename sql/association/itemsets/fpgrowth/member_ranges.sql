-- The ranges of the integers that pack members.
-- Reads: members.
-- Returns: parents, siblings, first_id, last_id, and the most members of one parent.
SELECT count(*), max(siblings), min(first_id), max(last_id), max(last_id - first_id + 1)
FROM (
    SELECT max(sibling_rank) AS siblings, min(id) AS first_id, max(id) AS last_id
    FROM {{ members }}
    GROUP BY parent
) AS families
