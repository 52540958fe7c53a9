-- How many items a mask has on average.
-- Reads: masks.
-- Returns: that number.
SELECT avg({{ d.bit_count("mask") }}) FROM {{ masks }}
