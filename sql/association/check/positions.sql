-- Which of the items that a rule names occur.
-- Reads: items.
-- Returns: position.
SELECT position FROM {{ items }} WHERE position IS NOT NULL
