-- The changes that are shown.
-- Reads: changes. Takes: limit.
-- Returns: the columns of NAME_diff.
SELECT * FROM {{ changes }} WHERE rank <= {{ limit }} ORDER BY rank
