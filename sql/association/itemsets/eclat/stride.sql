-- A number above every id and code of the items.
-- Reads: items.
-- Returns: that number.
SELECT coalesce(greatest(max(id), max(code)), 0) + 1 FROM {{ items }}
