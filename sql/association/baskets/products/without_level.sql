-- How many items have no value of --level.
-- Reads: properties.
-- Returns: that number.
SELECT count(*) - count(level) FROM {{ properties }}
