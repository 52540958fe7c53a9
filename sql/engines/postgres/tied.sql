-- The tables that deleting a table's rows would change, or that would forbid it.
-- A foreign key that takes no action and is checked at the commit finds the new rows, and so does no harm.
-- Reads: PostgreSQL's catalog. Takes: table (as text).
-- Returns: what ties it, and its name.
SELECT 'foreign key ' || conname, conrelid::regclass::text
FROM pg_constraint
WHERE contype = 'f' AND confrelid = to_regclass({{ table }}) AND NOT (confdeltype = 'a' AND condeferred)
UNION ALL
SELECT 'inheritance', inhrelid::regclass::text FROM pg_inherits WHERE inhparent = to_regclass({{ table }})
