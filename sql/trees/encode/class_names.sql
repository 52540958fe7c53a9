-- The classes as the summary names them.
-- Reads: classes.
-- Returns: the label as text, and its records.
SELECT CAST(label AS {{ d.text }}), records FROM {{ classes }} ORDER BY class
