-- The classes of a stored tree. Its root has them all.
-- Reads: distributions.
-- Returns: class_id, and the class as text.
SELECT class_id, CAST(class AS {{ d.text }}) FROM {{ distributions }} WHERE node_id = 1 ORDER BY class_id
