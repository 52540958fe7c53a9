-- More than any code of a tree's branches.
-- Reads: branches.
-- Returns: that number.
SELECT greatest(coalesce(max(code), 0), 2) + 1 FROM {{ branches }}
