-- How many of the best rules have yet to be lengthened.
-- Reads: rules.
-- Returns: that number.
SELECT count(*) FROM {{ rules }} WHERE is_new
