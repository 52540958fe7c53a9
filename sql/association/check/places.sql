-- Which of the items that a rule names occur.
-- Reads: items.
-- Returns: place.
SELECT place FROM {{ items }} WHERE place IS NOT NULL
