-- The first changes, after some.
-- Reads: changes. Takes: skipped, limit.
-- Returns: the columns of changes.
SELECT * FROM {{ changes }} WHERE rank > {{ skipped }} AND rank <= {{ skipped + limit }} ORDER BY rank
