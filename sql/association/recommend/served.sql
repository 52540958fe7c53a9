-- How many baskets have a recommendation.
-- Reads: best.
-- Returns: that number.
SELECT count(*) FROM {{ best }} WHERE rank = 1
