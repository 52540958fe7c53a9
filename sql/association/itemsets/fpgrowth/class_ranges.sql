-- The ranges of the integers that pack the members of prefix classes.
-- Reads: class_members.
-- Returns: parents, siblings, first_id, last_id, and the size of the largest class.
SELECT count(*), max(siblings), min(first_id), max(last_id), max(last_id - first_id + 1)
FROM (
    SELECT max(sibling_rank) AS siblings, min(id) AS first_id, max(id) AS last_id
    FROM {{ class_members }}
    GROUP BY parent
) AS prefix_classes
